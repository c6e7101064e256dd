/* Takes into a pack what its scripts name in their text, which a check may not have come to. */
#pragma once
#include "cli/pack/cargo.h"

/* Goes through every script in the cargo, including those that it adds. A name that leads nowhere is no failure. */
flip_result take_mentions(cargo *load, flip_error *err);
