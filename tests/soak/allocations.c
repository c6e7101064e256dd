/* Each job runs again and again, with one allocation after another refused. It must report a failure or make the very
 * picture that it makes otherwise, and leave nothing behind. */
#include "soak.h"

#include "engine/census.h"

enum { FAILED = 0, TICKS = 4 };

typedef struct job {
    const char *name;
    uint64_t (*run)(const struct job *self); /* a hash of its pictures, or FAILED */
    const char *source, *tag;
    int grid;
    bool in_child, on_top;
} job;

static HWND parent;

static uint64_t hash_ticks(flip_engine *engine) {
    uint64_t hash = 1;
    for (int tick = 0; tick < TICKS; tick++) {
        flip_picture picture = {.size = sizeof picture};
        if (flip_step(engine, FLIP_NEXT_TICK, NULL) || flip_get_error(engine, NULL) ||
            flip_get_picture(engine, &picture, NULL))
            return FAILED;
        for (int i = 0; i < picture.width * picture.height; i++) hash = (hash + picture.pixels[i]) * 1099511628211;
    }
    return hash | 1;
}

static flip_result load_source(flip_engine *engine, const job *self, flip_clip *out) {
    static const uint32_t pixels[4 * 4] = {0xFF0000FF, [6] = 0x8000FF00};
    bmp file = solid_bmp(GREEN);
    flip_clip_options *options = SIZED(flip_clip_options, .grid_width = self->grid, .grid_height = self->grid);
    if (!strcmp(self->name, "pixels")) return flip_clip_load_pixels(engine, pixels, 4, 4, options, out, NULL);
    if (!strcmp(self->name, "memory")) return flip_clip_load_memory(engine, &file, sizeof file, options, out, NULL);
    flip_result result = flip_clip_load(engine, self->source, options, out, NULL);
    return result || !self->tag ? result : flip_clip_tag(engine, *out, self->tag, out, NULL);
}

static uint64_t play_source(const job *self) {
    flip_engine *engine;
    flip_clip clip;
    uint32_t flags = self->in_child || self->on_top ? 0 : FLIP_HEADLESS;
    if (flip_create(SIZED(flip_desc, .flags = flags, .parent = self->in_child ? parent : NULL), &engine, NULL))
        return FAILED;
    flip_set_help(engine, "help");
    flip_set_window(engine, SIZED(flip_window_options, .flags = FLIP_WINDOW_CHECKERBOARD), NULL);
    bool ready = !load_source(engine, self, &clip) && !flip_play(engine, clip, 0, NULL) &&
                 !flip_set_text(engine, "text", NULL) && !flip_post(engine, "message", NULL);
    uint64_t hash = ready ? hash_ticks(engine) : FAILED;
    flip_destroy(engine);
    return hash;
}

static DWORD WINAPI destroy(void *engine) { return flip_destroy(engine), 0; }

static uint64_t show_and_destroy_elsewhere(const job *self) {
    flip_engine *engine = flip_show(self->source, parent, NULL);
    if (!engine) return FAILED;
    wait_for(status_of(engine).count || flip_get_error(engine, NULL));
    HANDLE destroyer = start_thread(destroy, engine);
    wait_for(!WaitForSingleObject(destroyer, 0) && !child_of(parent));
    return join(destroyer) + 1;
}

static void note_error(void *failed, const char *text) { *(bool *)failed = true; }

static uint64_t play_script(const job *self) {
    bool failed = false;
    session_options options = {.headless = !self->in_child,
                               .parent = self->in_child ? parent : NULL,
                               .settings = (const char *[]){"gift=2", NULL},
                               .mods = (const char *[]){"mod", NULL},
                               .listener = {&failed, .error = note_error}};
    session *playing;
    if (session_create(&options, &playing, NULL)) return FAILED;
    flip_engine *engine = session_engine(playing);
    uint64_t hash = session_open(playing, self->source) || flip_post(engine, "message", NULL) ? FAILED : 1;
    if (hash && hash_ticks(engine)) flip_reload(engine), hash = hash_ticks(engine);
    else hash = FAILED;
    flip_destroy(engine);
    return failed ? FAILED : hash;
}

static const char SCRIPT[] =
    "local part, hero = require 'part', flip.load('tiny.json')\n"
    "return { frames = { 'frames/0.bmp', 'frames/1.bmp' }, size = { 64, 48 }, state = { list = { 1, 'a' } },\n"
    "text = function(t, state) return ('%d %s'):format(t.count, state.said) end,\n"
    "update = function(_, state) state.gift = state.gift + coroutine.wrap(part)() end,\n"
    "event = function(e, state) state.said = e.text end,\n"
    "draw = function(_, state) flip.draw(hero:tag(hero.tags[1].name), state.gift, 9, { scale = 2, rotate = 9 })\n"
    "  flip.draw(flip.load('frames'), 50, 40) flip.text('b', flip.measure('a'), 20, { outline = true }) end }";

static const job JOBS[] = {
    {"pixels", play_source, .grid = 2},
    {"memory", play_source, .grid = 4},
    {"folder", play_source, .source = "frames"},
    {"pattern", play_source, .source = "frames/*.bmp"},
    {"PNG", play_source, .source = "hero.png", .grid = 8},
    {"GIF", play_source, .source = "spinner.gif"},
    {"APNG", play_source, .source = "../spinner.apng"},
    {"sheet", play_source, .source = "hero.json", .tag = "idle"},
    {"child window", play_source, .source = "frames", .in_child = true},
    {"top-level window", play_source, .source = "frames", .on_top = true},
    {"flip_show", show_and_destroy_elsewhere, .source = "frames"},
    {"script", play_script, .source = "all.lua"},
    {"watched file", play_script, .source = "frames", .in_child = true},
};

/* Returns how many allocations the job makes. */
static long long sweep(const job *self, bool lasting) {
    long long blocks = heap_blocks();
    uint64_t expected = self->run(self);
    if (expected == FAILED) fail_msg("%s fails by itself", self->name);
    for (long long nth = 1;; nth++) {
        heap_refuse(nth, lasting);
        uint64_t hash = self->run(self);
        bool refused = heap_has_refused();
        heap_refuse(0, false);
        if (hash != expected && hash != FAILED) fail_msg("%s: allocation %lld changed the picture", self->name, nth);
        for (int patience = 1000; heap_blocks() != blocks; pump(), Sleep(1))
            if (!patience--)
                fail_msg("%s: allocation %lld leaked %lld blocks", self->name, nth, heap_blocks() - blocks);
        if (!refused) return nth - 1;
    }
}

/* The system adds to its cache of DCs whenever two threads happen to paint at once, which would pass for a leak. */
static void fill_dc_cache(void) {
    HDC held[4];
    for (size_t i = 0; i < ARRAYSIZE(held); i++) held[i] = GetDC(parent);
    for (size_t i = 0; i < ARRAYSIZE(held); i++) ReleaseDC(parent, held[i]);
}

void any_allocation_may_fail(void **unused) {
    write_text("all.lua", SCRIPT);
    write_text("tiny.json", "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 8}}], \"meta\": "
                            "{\"image\": \"hero.png\", \"frameTags\": [{\"name\": \"a\", \"from\": 0, \"to\": 0}]}}");
    write_text("part.lua", "error 'the mod was passed over'");
    CreateDirectoryA("mod", NULL);
    write_text("mod/part.lua", "return function() coroutine.yield(1) end");
    parent = make_parent(100, 100, NULL);
    fill_dc_cache();
    for (const job *each = JOBS; each < JOBS + ARRAYSIZE(JOBS); each++) {
        sweep(each, true);
        census before = take_census();
        long long count = sweep(each, false);
        census after = take_census();
        printf("# %s: %lld allocations\n", each->name, count);
        fflush(stdout);
        assert_true(count > 0);
        assert_in_range(after.handles, 0, before.handles);
        assert_in_range(after.gdi_objects, 0, before.gdi_objects);
    }
    DestroyWindow(parent);
}
