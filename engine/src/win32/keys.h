/* The names of keys. */
#pragma once

enum { KEY_CODES = 256 };

/* NULL for a virtual-key code with no name. */
const char *key_name(unsigned code);
/* -1 for an unknown name. */
int key_code(const char *name);
