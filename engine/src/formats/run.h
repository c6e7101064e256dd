/* A reel with one frame from each of several files, which it reads only when asked for that frame. */
#pragma once
#include "formats/reel.h"
#include "support/list.h"

/* Takes the names when it succeeds. */
flip_result run_open(const reel_system *system, string_list *names, const char *source, reel **out, flip_error *err);
