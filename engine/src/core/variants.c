#include "core/variants.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUDGET = 16 << 20,          /* only variants that the current picture cannot do without may pass it */
    LARGEST_SCALED = 512 * 512, /* pixels */
    SIGHTING_SLOTS = 1024,
    SIGHTINGS_NEEDED = 3,
    LIFE = 256,    /* the lists that an unused variant outlives, */
    SHORT_LIFE = 8 /* and when the cache is nearly full */
};

typedef enum recipe_kind { HALVED, FRAMED, SCALED } recipe_kind;

/* It has no padding, so it compares as bytes. */
typedef struct recipe {
    sprite_id source;
    int64_t u, v, ux, vy; /* SCALED: the warp. HALVED: ux and vy are 1 or 2 */
    int32_t width, height, kind, smooth;
} recipe;

struct variant {
    recipe recipe;
    variant *next;
    sprite *image;
    uint64_t hash, used;
};

static uint64_t hash_recipe(const recipe *r) {
    uint64_t sum = ((uintptr_t)r->source.address + r->source.birth + (uint64_t)r->kind) * 0x9E3779B97F4A7C15u +
                   (uint64_t)r->u * 0xC2B2AE3D27D4EB4Fu + (uint64_t)r->v * 0x165667B19E3779F9u +
                   (uint64_t)r->ux * 0x85EBCA77C2B2AE63u + (uint64_t)r->vy * 0x27D4EB2F165667C5u;
    sum = (sum ^ sum >> 32) * 0x9E3779B97F4A7C15u;
    return sum ^ sum >> 32;
}

static void drop_unused_since(variants *self, uint64_t list) {
    for (size_t i = 0; i < self->bucket_count; i++) {
        for (variant **link = &self->buckets[i]; *link;) {
            variant *entry = *link;
            if (entry->used >= list) {
                link = &entry->next;
                continue;
            }
            *link = entry->next;
            self->bytes -= sizeof *entry + entry->image->bytes;
            self->count--;
            sprite_free(entry->image);
            free(entry);
        }
    }
}

void variants_free(variants *self) {
    drop_unused_since(self, UINT64_MAX);
    free((void *)self->buckets);
    free(self->sightings);
}

void variants_begin(variants *self, uint64_t shown) {
    self->list++;
    uint64_t life = self->bytes > BUDGET ? 0 : self->bytes > (size_t)BUDGET / 4 * 3 ? SHORT_LIFE : LIFE;
    if (shown > life && (life == 0 || self->list % life == 0)) drop_unused_since(self, shown - life);
}

static bool make_room(variants *self) {
    if (self->count < self->bucket_count / 2) return true;
    size_t count = self->bucket_count ? self->bucket_count * 2 : 32;
    variant **buckets = (variant **)calloc(count, sizeof(variant *));
    if (!buckets) return false;
    for (size_t i = 0; i < self->bucket_count; i++) {
        for (variant *entry = self->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            entry->next = buckets[entry->hash & (count - 1)];
            buckets[entry->hash & (count - 1)] = entry;
        }
    }
    free((void *)self->buckets);
    self->buckets = buckets;
    self->bucket_count = count;
    return true;
}

/* Writes `area` of a variant whose source is alive. All but a halved one must start out transparent. */
static void cook(const variants *self, const recipe *r, bitmap out, rect area) {
    const sprite *source = r->source.address;
    if (r->kind == HALVED) {
        self->kernels->halve(out, area, source->image, (int)r->ux, (int)r->vy);
    } else if (r->kind == SCALED) {
        warp map = {.u = r->u, .v = r->v, .ux = r->ux, .vy = r->vy};
        self->kernels->scale(out, source, &map, r->smooth);
    } else {
        int dx = source->ink.left - 1, dy = source->ink.top - 1;
        area = rect_intersect(area, (rect){1, 1, out.width - 1, out.height - 1});
        for (int y = area.top; y < area.bottom && area.left < area.right; y++)
            memcpy(bitmap_at(out, area.left, y), bitmap_at(source->image, area.left + dx, y + dy),
                   (size_t)(area.right - area.left) * sizeof *out.pixels);
    }
}

static sprite *find(variants *self, const recipe *r, uint64_t hash) {
    if (!self->count) return NULL;
    for (variant *entry = self->buckets[hash & (self->bucket_count - 1)]; entry; entry = entry->next) {
        if (entry->hash != hash || memcmp(&entry->recipe, r, sizeof *r) != 0) continue;
        entry->used = self->list;
        return entry->image;
    }
    return NULL;
}

static sprite *add(variants *self, const recipe *r, uint64_t hash) {
    if (!make_room(self)) return NULL;
    /* Not bitmap_create: a border may take it past the limits. */
    bitmap pixels = {malloc((size_t)r->width * (size_t)r->height * sizeof(uint32_t)), r->width, r->height};
    if (!pixels.pixels) return NULL;
    bool changing = r->source.address->changing;
    if (r->kind != HALVED || changing) memset(pixels.pixels, 0, bitmap_bytes(pixels));
    if (!changing) cook(self, r, pixels, (rect){0, 0, r->width, r->height});
    sprite *image = changing ? sprite_create_changing(&pixels) : sprite_create(&pixels);
    variant *entry = image ? malloc(sizeof *entry) : NULL;
    if (!entry) {
        sprite_free(image);
        return NULL;
    }
    variant **bucket = &self->buckets[hash & (self->bucket_count - 1)];
    *entry = (variant){*r, *bucket, image, hash, self->list};
    *bucket = entry;
    image->origin = entry;
    self->bytes += sizeof *entry + image->bytes;
    self->count++;
    return image;
}

static sprite *find_or_add(variants *self, const recipe *r) {
    uint64_t hash = hash_recipe(r);
    sprite *image = find(self, r, hash);
    return image ? image : add(self, r, hash);
}

sprite *variants_halved(variants *self, sprite *source, bool across, bool down) {
    recipe r = {sprite_identify(source),
                .ux = 1 + across,
                .vy = 1 + down,
                .kind = HALVED,
                .width = (source->image.width + across) >> across,
                .height = (source->image.height + down) >> down};
    return find_or_add(self, &r);
}

sprite *variants_framed(variants *self, sprite *source) {
    rect ink = source->ink;
    recipe r = {sprite_identify(source), .kind = FRAMED, .width = ink.right - ink.left + 2,
                .height = ink.bottom - ink.top + 2};
    return find_or_add(self, &r);
}

/* Counts one more use of a recipe that is not cached. A slot holds the top of a hash above a count. */
static bool seen_often(variants *self, uint64_t hash) {
    if (!self->sightings) self->sightings = calloc(SIGHTING_SLOTS, sizeof *self->sightings);
    if (!self->sightings) return false;
    uint32_t *slot = &self->sightings[hash % SIGHTING_SLOTS], tag = (uint32_t)(hash >> 32) & ~3u;
    *slot = ((*slot & ~3u) == tag ? *slot : tag) + 1;
    if ((*slot & 3) < SIGHTINGS_NEEDED) return false;
    *slot = 0;
    return true;
}

sprite *variants_scaled(variants *self, sprite *source, const warp_plan *plan) {
    rect box = plan->box;
    int64_t area = rect_area(box);
    if (source->changing || area > LARGEST_SCALED) return NULL;
    const warp *map = &plan->map;
    recipe r = {sprite_identify(source), map->u, map->v,      map->ux, map->vy, box.right - box.left,
                box.bottom - box.top,    SCALED, plan->smooth};
    uint64_t hash = hash_recipe(&r);
    sprite *image = find(self, &r, hash);
    if (image || max_int(r.width, r.height) > BITMAP_MAX_SIDE || self->bytes + (size_t)area * 5 > BUDGET) return image;
    return seen_often(self, hash) ? add(self, &r, hash) : NULL;
}

void variants_refresh(const variants *self, const sprite *image, rect area) { // NOLINT(misc-no-recursion): 18 deep
    if (!image->changing || !image->origin || rect_empty(area)) return;
    const recipe *r = &image->origin->recipe;
    const sprite *source = r->source.address;
    int across = (int)r->ux, down = (int)r->vy;
    rect read = {area.left * across, area.top * down, area.right * across, area.bottom * down};
    if (r->kind == FRAMED) read = rect_moved(area, -1, -1);
    variants_refresh(self, source, rect_intersect(read, source->ink));
    cook(self, r, image->image, area);
}
