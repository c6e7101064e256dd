#include "soak.h"

#include "engine/census.h"

enum { TICKS = 1000000, REPORTS = 10, TICKS_PER_VERSION = 500, TICKS_PER_RESIZE = 125, TICKS_PER_INPUT = 50 };

#define HEALTHY(extra)                                                                                                 \
    "local hero = flip.load('hero.json')\n"                                                                            \
    "return { frames = 'frames', state = { x = 0 }, " extra ",\n"                                                      \
    "update = function(t, state) state.last = { t.count, flip.mouse() } end,\n"                                        \
    "draw = function(t, state) flip.draw(hero, state.x, 0, { rotate = t.count % 90 }) end,\n"                          \
    "event = function(e, state) state.x, state.said = e.x or state.x, e.text end }"

/* Saved in turn. A version that fails is followed by the next at once. */
static const char *const VERSIONS[] = {
    HEALTHY("size = { 48, 32 }, text = function(t) return tostring(t.count // 20) end"),
    "return {",
    HEALTHY("window = { resize = 'canvas' }, background = '#203040'"),
    "return { frames = 'spinner.gif', size = { 16, 16 }, update = function(t) assert(t.count % 100 > 0) end }",
    "return { frames = 'absent.png' }",
    "return { draw = function(t) flip.text('字', 0, 0, { size = 8 + t.count // 10 % 30 }) end, size = { 40, 40 } }",
    "return { event = function() error {} end, draw = function() end }",
    "return { draw = function() flip.rect(0, 0, 1, 1, 'no colour') end }",
};

typedef struct tally {
    long long ticks, errors, versions;
} tally;

static void count_tick(void *user, const flip_status *status) { ((tally *)user)->ticks++; }
static void count_error(void *user, const char *text) { ((tally *)user)->errors++; }

static void work_the_controls(flip_engine *engine, HWND child, int turn) {
    SendMessageW(child, WM_MOUSEMOVE, 0, MAKELPARAM(turn % 40, 5));
    SendMessageW(child, turn % 2 ? WM_LBUTTONUP : WM_LBUTTONDOWN, 0, 0);
    SendMessageW(child, turn % 2 ? WM_KEYUP : WM_KEYDOWN, 'A' + turn / 2 % 26, 0);
    SendMessageW(child, WM_CHAR, 0x4E00 + turn % 1000, 0);
    flip_post(engine, "message", NULL);
}

static void play_version(flip_engine *engine, HWND parent, tally *done) {
    write_text("main.lua", VERSIONS[done->versions++ % ARRAYSIZE(VERSIONS)]);
    flip_reload(engine);
    for (int i = 0; i < TICKS_PER_VERSION; i++) {
        int turn = (int)(done->ticks / TICKS_PER_INPUT);
        if (i % TICKS_PER_INPUT == 1) work_the_controls(engine, child_of(parent), turn), pump();
        if (i % TICKS_PER_RESIZE == 2) resize(parent, turn % 97, turn % 61);
        step(engine);
        if (i > 2 && flip_get_error(engine, NULL)) break;
    }
}

static census peak(census a, census b) {
    return (census){max(a.threads, b.threads),
                    max(a.handles, b.handles),
                    max(a.gdi_objects, b.gdi_objects),
                    max(a.windows, b.windows),
                    max(a.heap_blocks, b.heap_blocks),
                    max(a.heap_bytes, b.heap_bytes),
                    max(a.committed_bytes, b.committed_bytes)};
}

void a_million_ticks_leave_memory_and_handles_flat(void **unused) {
    write_text("main.lua", VERSIONS[0]);
    long long blocks = heap_blocks();
    tally done = {0};
    HWND parent = make_parent(48, 32, NULL);
    session_options options = {.parent = parent, .listener = {&done, .error = count_error, .ticked = count_tick}};
    session *playing;
    assert_ok(session_create(&options, &playing, NULL));
    assert_ok(session_open(playing, "."));

    /* Caches fill and empty, so the halves of the run are compared by their peaks. */
    census halves[2] = {{0}};
    for (int report = 1; report <= REPORTS; report++) {
        census most = {0};
        while (done.ticks < TICKS / REPORTS * report) {
            for (size_t i = 0; i < ARRAYSIZE(VERSIONS); i++) play_version(session_engine(playing), parent, &done);
            most = peak(most, take_census());
        }
        char when[32];
        snprintf(when, sizeof when, "# %lld ticks", done.ticks);
        print_census(when, most);
        halves[report > REPORTS / 2] = peak(halves[report > REPORTS / 2], most);
    }
    printf("# %lld versions, %lld errors\n", done.versions, done.errors);
    flip_destroy(session_engine(playing));
    DestroyWindow(parent);

    assert_true(done.errors > done.versions / 4);
    assert_int_equal(heap_blocks(), blocks);
    assert_true(halves[1].threads <= halves[0].threads && halves[1].windows <= halves[0].windows);
    assert_true(halves[1].handles <= halves[0].handles + 4 && halves[1].gdi_objects <= halves[0].gdi_objects + 4);
    assert_true(halves[1].heap_bytes < halves[0].heap_bytes + (256 << 10));
    assert_true(halves[1].committed_bytes < halves[0].committed_bytes + (4 << 20));
}
