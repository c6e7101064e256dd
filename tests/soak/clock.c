#include "soak.h"

static const double INTERVAL = 1000.0 / 60, DAY = 86400e3, STRIDE = 987.6;

static bool draw_by_time(flip_engine *engine, const flip_status *status, void *clip) {
    return !flip_draw(engine, *(flip_clip *)clip, 0, 0, NULL, NULL);
}

/* The playing clip, and in the corner the same clip drawn by the tick's time, must both follow from the tick's number.
 */
static void check_tick(flip_engine *engine, int64_t number) {
    const uint32_t colors[] = {RED, GREEN, BLUE};
    flip_status status = status_of(engine);
    flip_picture picture = {.size = sizeof picture};
    flip_get_picture(engine, &picture, NULL);
    assert_int_equal(status.count + status.dropped - 1, number);
    assert_true(fabs(status.time - (double)number * INTERVAL) < 0.001);
    assert_int_equal(picture.pixels[2 * SIDE - 1], colors[number % 3]);
    assert_int_equal(picture.pixels[0], colors[number % 3]);
}

void the_clock_is_exact_after_50_days_and_a_suspend(void **unused) {
    flip_clip clip;
    flip_engine *engine = create_headless(.draw = draw_by_time, .user = &clip);
    clip = play(engine, "frames", INTERVAL);
    flip_set_canvas(engine, 2 * SIDE, 2 * SIDE, NULL);
    double start = 40 * DAY, passed = 0; /* both the reading and the time pass 2^32 */
    int64_t number = 0;
    for (int64_t i = 0; passed < 51 * DAY; i++) {
        number = (int64_t)((double)i * STRIDE / INTERVAL);
        passed = ((double)number + (i ? 0.5 : 0)) * INTERVAL;
        assert_ok(flip_step(engine, start + passed, NULL));
        check_tick(engine, number);
    }

    /* After a suspend, and after a clock that was set back: one tick, and then the usual pace. */
    const double jumps[] = {0.4 * DAY, -3 * DAY};
    double now = start + passed;
    for (size_t i = 0; i < ARRAYSIZE(jumps); i++) {
        int64_t dropped = status_of(engine).dropped;
        assert_ok(flip_step(engine, now += jumps[i], NULL));
        check_tick(engine, number += jumps[i] > 0);
        now += jumps[i] > 0 ? INTERVAL / 2 : 0;
        for (int tick = 0; tick < 120; tick++) {
            assert_ok(flip_step(engine, now += INTERVAL, NULL));
            check_tick(engine, ++number);
        }
        assert_true(status_of(engine).dropped == dropped && status_of(engine).fps == 60);
    }
    flip_destroy(engine);
}
