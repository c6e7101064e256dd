/* MSVC has no such header. giflib's gif_hash.h includes it, and uses nothing from it. */
#pragma once
