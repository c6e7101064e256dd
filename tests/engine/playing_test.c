/* The clock and the playhead, with no window: the host's own clock, the virtual one and the loop's. */
#include "pixels.h"

static flip_engine *after_three_steps(double interval) {
    flip_engine *engine = create_headless();
    play(engine, "frames", interval);
    for (int i = 0; i < 3; i++) step(engine);
    return engine;
}

TEST(follows_the_hosts_clock) {
    assert_string_equal(flip_version(), FLIP_VERSION);
    flip_engine *engine = create_headless();
    assert_int_equal(flip_get_picture(engine, SIZED(flip_picture, ), NULL), FLIP_E_STATE);
    play(engine, "frames", 100);
    assert_int_equal(color_at(engine, 5000), RED);
    assert_int_equal(color_at(engine, 5099), RED);
    assert_int_equal(color_at(engine, 5100), GREEN);
    assert_int_equal(color_at(engine, 5350), RED);
    flip_status status = status_of(engine);
    assert_true(status.count == 3 && status.dropped == 1 && status.time == 300 && status.dt == 200);
    assert_true(status.width == SIDE && status.frame == 0 && status.finished && status.interval == 100);
    assert_int_equal(flip_step(engine, NAN, NULL), FLIP_E_ARG);
    flip_destroy(engine);
}

TEST(pauses_seeks_and_changes_pace) {
    flip_engine *engine = create_headless();
    play(engine, "frames/*.bmp", 100);
    color_at(engine, 0);
    flip_pause(engine, true);
    color_at(engine, 50);
    assert_int_equal(color_at(engine, 700), RED);
    assert_ok(flip_seek(engine, 2, NULL));
    assert_int_equal(color_at(engine, 710), BLUE);
    assert_int_equal(flip_seek(engine, 3, NULL), FLIP_E_ARG);
    assert_int_equal(flip_seek(engine, -1, NULL), FLIP_E_ARG);
    flip_pause(engine, false);
    flip_restart(engine);
    assert_ok(flip_set_interval(engine, 40, NULL));
    assert_ok(flip_set_speed(engine, 2, NULL));
    assert_int_equal(color_at(engine, 1000), RED);
    assert_int_equal(color_at(engine, 1020), GREEN);
    assert_true(status_of(engine).count == 2 && status_of(engine).time == 20);
    assert_int_equal(flip_set_interval(engine, -1, NULL), FLIP_E_ARG);
    assert_int_equal(flip_set_interval(engine, NAN, NULL), FLIP_E_ARG);
    assert_int_equal(flip_set_speed(engine, 0, NULL), FLIP_E_ARG);

    assert_ok(flip_play(engine, load(engine, "frames", 100), FLIP_KEEP_PLAYHEAD, NULL));
    assert_int_equal(color_at(engine, 1021), GREEN);
    assert_ok(flip_play(engine, 0, 0, NULL));
    assert_int_equal(color_at(engine, 1022), 0);
    flip_destroy(engine);
}

TEST(sleeps_on_a_still_unless_forbidden) {
    flip_engine *engine = create_headless();
    play(engine, "frames/0.bmp", 100);
    for (int now = 0; now < 500; now += 100) color_at(engine, now);
    assert_true(status_of(engine).count == 1 && isinf(status_of(engine).interval));
    flip_allow_sleep(engine, false);
    for (int now = 500; now < 1000; now += 100) color_at(engine, now);
    assert_true(status_of(engine).count >= 5);
    flip_destroy(engine);
}

TEST(runs_no_tick_early_after_a_wait_that_was_cut_short) {
    flip_engine *engine = create_headless();
    play(engine, "frames", 150);
    assert_ok(flip_start(engine, NULL));
    for (int round = 0; round < 3; round++) {
        Sleep(20);
        flip_pause(engine, true);
        Sleep(200);
        int64_t count = status_of(engine).count;
        flip_pause(engine, false);
        wait_for(status_of(engine).count > count);
        flip_status status = status_of(engine);
        assert_true(status.start > status.time - 2.1);
    }
    flip_destroy(engine);
}

TEST(virtual_time_goes_on_across_a_seek) {
    flip_engine *engine = after_three_steps(100);
    assert_ok(flip_seek(engine, 1, NULL));
    step(engine);
    flip_status status = status_of(engine);
    assert_true(status.time == 300 && status.dt == 100 && status.frame == 1);
    flip_destroy(engine);
}

TEST(the_loop_carries_on_from_the_time_that_was_stepped) {
    flip_engine *engine = after_three_steps(60000);
    assert_ok(flip_set_interval(engine, 10, NULL));
    assert_ok(flip_start(engine, NULL));
    wait_for(status_of(engine).count > 8);
    flip_destroy(engine);
}

TEST(one_frame_that_plays_once_finishes) {
    flip_engine *engine = create_headless();
    flip_clip clip;
    assert_ok(flip_clip_load(engine, "frames/1.bmp", SIZED(flip_clip_options, .plays = 1), &clip, NULL));
    assert_ok(flip_play(engine, clip, 0, NULL));
    assert_ok(flip_start(engine, NULL));
    wait_for(status_of(engine).finished);
    flip_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_hosts_clock),
        cmocka_unit_test(pauses_seeks_and_changes_pace),
        cmocka_unit_test(sleeps_on_a_still_unless_forbidden),
        cmocka_unit_test(runs_no_tick_early_after_a_wait_that_was_cut_short),
        cmocka_unit_test(virtual_time_goes_on_across_a_seek),
        cmocka_unit_test(the_loop_carries_on_from_the_time_that_was_stepped),
        cmocka_unit_test(one_frame_that_plays_once_finishes),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
