#pragma once
#include "flipbook.h"

/* The default provider: names are paths. */
extern const flip_files disk_files;
