/* Sprite sheets: the JSON of Aseprite, of TexturePacker and of the packers that imitate it. */
#pragma once
#include "formats/json.h"
#include "formats/reel.h"

/* Close *out even on failure. */
flip_result sheet_open(const reel_system *system, const file *source, reel **out, flip_error *err);

/* Adds Aseprite's tags and TexturePacker's animations. `names` has the name of each of the reel's frames. */
flip_result sheet_read_tags(reel *self, const cJSON *root, const char *const *names, const char *source,
                            flip_error *err);
