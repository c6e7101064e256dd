/* Threads, and ends that come at any moment. A deadlock shows as a wait that gives up. */
#include "harness.h"

#include "census.h"

#include <objbase.h>

typedef enum moment { UPDATE, DRAW, EVENT, TICKED, MOMENTS } moment;

/* An engine whose callbacks do `act` at one moment, once. */
typedef struct guest {
    flip_engine *engine;
    HWND parent;
    moment when;
    void (*act)(struct guest *self);
    volatile LONG calls, acted, closed, calls_too_late;
} guest;

static void arrive(guest *self, moment now) {
    self->calls_too_late += self->closed;
    if (++self->calls > 4 && self->act && now == self->when && !self->acted++) self->act(self);
    if (now == UPDATE) flip_post(self->engine, "", NULL);
}

static void on_update(flip_engine *engine, const flip_status *status, void *user) { arrive(user, UPDATE); }
static bool on_draw(flip_engine *engine, const flip_status *status, void *user) { return arrive(user, DRAW), true; }
static void on_event(flip_engine *engine, const flip_event *event, void *user) { arrive(user, EVENT); }
static void on_ticked(flip_engine *engine, const flip_status *status, void *user) { arrive(user, TICKED); }

static void on_closing(flip_engine *engine, void *user) {
    flip_destroy(engine);
    ((guest *)user)->closed++;
}

static void admit(guest *self, uint32_t flags) {
    self->engine = create(SIZED(flip_desc, .flags = flags, .parent = self->parent, .user = self, .update = on_update,
                                .draw = on_draw, .event = on_event, .ticked = on_ticked, .closing = on_closing));
    if (self->parent) SetWindowLongPtrW(self->parent, GWLP_USERDATA, (LONG_PTR)self);
    play(self->engine, "frames", 1);
}

static BOOL CALLBACK find_engine_window(HWND window, LPARAM found) {
    wchar_t name[32] = L"";
    DWORD process;
    GetWindowThreadProcessId(window, &process);
    GetClassNameW(window, name, ARRAYSIZE(name));
    *(bool *)found |= process == GetCurrentProcessId() && !wcsncmp(name, L"Flipbook", 8);
    return EnumChildWindows(window, find_engine_window, found), TRUE;
}

static bool is_alone(void) {
    bool found = false;
    EnumWindows(find_engine_window, (LPARAM)&found);
    return !found && count_threads() == 1;
}

static void expect_gone(guest *self) {
    wait_for(self->closed && is_alone());
    assert_true(self->closed == 1 && !self->calls_too_late);
    if (self->parent) DestroyWindow(self->parent);
    pump();
}

static void destroy_engine(guest *self) { flip_destroy(self->engine); }
static DWORD WINAPI destroy_on_thread(void *engine) { return flip_destroy(engine), 0; }
static DWORD WINAPI run_on_thread(void *engine) { return flip_run(engine, NULL); }

TEST(each_callback_may_destroy_the_engine_in_each_loop) {
    enum { NO_WINDOW, CHILD, TOP_LEVEL, START = 0, RUN, STEP };
    for (int i = 0; i < 3 * 3 * MOMENTS; i++) {
        int kind = i % 3, loop = i / 3 % 3;
        guest self = {.parent = kind == CHILD ? make_parent(8, 8, NULL) : NULL, .when = i / 9, .act = destroy_engine};
        admit(&self, kind == NO_WINDOW ? FLIP_HEADLESS : 0);
        if (loop == START) assert_ok(flip_start(self.engine, NULL));
        if (loop == RUN) assert_ok(join(start_thread(run_on_thread, self.engine)));
        while (loop == STEP && !self.closed) step(self.engine);
        expect_gone(&self);
    }
}

static LRESULT CALLBACK destroy_with_parent(HWND parent, UINT message, WPARAM w, LPARAM l) {
    if (message == WM_DESTROY) destroy_engine((guest *)GetWindowLongPtrW(parent, GWLP_USERDATA));
    return DefWindowProcW(parent, message, w, l);
}

static void close_parent(guest *self) { SendMessageW(self->parent, WM_CLOSE, 0, 0); }

TEST(each_callback_may_close_a_parent_that_destroys_the_engine) {
    for (int i = 0; i < 2 * MOMENTS; i++) {
        guest self = {.parent = make_parent(8, 8, destroy_with_parent), .when = i / 2, .act = close_parent};
        admit(&self, 0);
        if (i % 2) assert_ok(flip_start(self.engine, NULL));
        while (i % 2 == 0 && !self.closed) step(self.engine);
        expect_gone(&self);
    }
}

static void ask_parent(guest *self) { SendMessageW(self->parent, WM_NULL, 0, 0); }

TEST(destroying_answers_a_callback_that_waits_for_this_thread) {
    guest self = {.parent = make_parent(8, 8, NULL), .act = ask_parent};
    admit(&self, 0);
    flip_start(self.engine, NULL);
    wait_blocked_for(self.acted);
    flip_destroy(self.engine);
    expect_gone(&self);
}

static LRESULT CALLBACK destroy_on_request(HWND parent, UINT message, WPARAM w, LPARAM l) {
    return message == WM_APP ? (flip_destroy((flip_engine *)l), 42) : DefWindowProcW(parent, message, w, l);
}

static DWORD WINAPI request_destroy(void *self) {
    return (DWORD)SendMessageW(((guest *)self)->parent, WM_APP, 0, (LPARAM)((guest *)self)->engine);
}

TEST(destroying_leaves_the_hosts_reply_alone) {
    guest self = {.parent = make_parent(8, 8, destroy_on_request)};
    admit(&self, FLIP_HEADLESS);
    HANDLE sender = start_thread(request_destroy, &self);
    wait_for(self.closed);
    assert_int_equal(join(sender), 42);
    expect_gone(&self);
}

TEST(the_parent_may_go_first) {
    guest self = {.parent = make_parent(8, 8, NULL)};
    admit(&self, 0);
    HANDLE loop = start_thread(run_on_thread, self.engine);
    wait_for(self.calls);
    DestroyWindow(self.parent);
    assert_ok(join(loop));
    step(self.engine);
    flip_destroy(self.engine);
    expect_gone(&self);
}

TEST(another_thread_may_destroy_at_any_moment) {
    for (int i = 0; i < 90; i++) {
        guest self = {.parent = i % 3 ? make_parent(8, 8, NULL) : NULL};
        admit(&self, 0);
        flip_start(self.engine, NULL);
        Sleep(i % 5);
        HANDLE destroyer = start_thread(destroy_on_thread, self.engine);
        if (i % 3 == 2) Sleep(i % 2), DestroyWindow(self.parent);
        join(destroyer);
        expect_gone(&self);
    }
}

static DWORD WINAPI show_and_leave(void *out) {
    *(flip_engine **)out = flip_show("frames", make_parent(8, 8, NULL), NULL);
    return 0;
}

TEST(the_parents_thread_may_end_first) {
    flip_engine *engine = NULL;
    join(start_thread(show_and_leave, &engine));
    assert_non_null(engine);
    flip_destroy(engine);
    wait_for(is_alone());
}

TEST(one_loop_runs_at_a_time_and_may_start_again_at_once) {
    guest self = {0};
    admit(&self, FLIP_HEADLESS);
    for (int i = 0; i < 20; i++) {
        LONG before = self.calls;
        assert_ok(flip_start(self.engine, NULL));
        assert_int_equal(flip_start(self.engine, NULL), FLIP_E_STATE);
        assert_int_equal(flip_run(self.engine, NULL), FLIP_E_STATE);
        assert_int_equal(flip_step(self.engine, 0, NULL), FLIP_E_STATE);
        assert_int_equal(flip_measure_text(self.engine, "a", NULL, NULL, NULL, NULL), FLIP_E_STATE);
        wait_for(self.calls > before);
        flip_stop(self.engine);
    }
    flip_destroy(self.engine);
    expect_gone(&self);
}

/* Gives the number of calls that failed. */
static DWORD WINAPI meddle(void *engine) {
    DWORD failures = 0;
    for (int i = 0; i < 100; i++) {
        flip_clip clip;
        failures += flip_clip_load(engine, "frames", NULL, &clip, NULL) || flip_play(engine, clip, i % 2, NULL) ||
                    flip_seek(engine, i % 3, NULL) || flip_set_text(engine, i % 2 ? "a" : NULL, NULL) ||
                    flip_set_canvas(engine, 8 + i % 2 * 8, 8 + i % 2 * 8, NULL) || flip_post(engine, "", NULL) ||
                    flip_set_interval(engine, 1 + i % 2, NULL);
        flip_clip_release(engine, clip);
        flip_pause(engine, i % 4 == 0);
        if (i % 16 == 0) flip_restart(engine);
    }
    return failures;
}

TEST(any_thread_may_pause_seek_and_change_the_clip) {
    HWND parent = make_parent(32, 32, NULL);
    flip_engine *engine = flip_show("frames", parent, NULL);
    HANDLE threads[4];
    for (size_t i = 0; i < ARRAYSIZE(threads); i++) threads[i] = start_thread(meddle, engine);
    for (size_t i = 0; i < ARRAYSIZE(threads); i++) assert_int_equal(join(threads[i]), 0);
    flip_pause(engine, true);
    flip_set_text(engine, NULL, NULL);
    assert_ok(flip_seek(engine, 2, NULL));
    wait_for(window_pixel(child_of(parent), 16, 16) == BLUE);
    assert_false(flip_get_error(engine, NULL));
    flip_destroy(engine);
    DestroyWindow(parent);
}

/* Gives the number of engines that ticked. */
static DWORD WINAPI host_engines(void *unused) {
    HWND parent = make_parent(8, 8, NULL);
    flip_engine *engines[4];
    DWORD ticked = 0;
    for (size_t i = 0; i < ARRAYSIZE(engines); i++) engines[i] = flip_show("frames", i % 2 ? parent : NULL, NULL);
    for (size_t i = 0; i < ARRAYSIZE(engines); i++) {
        while (engines[i] && status_of(engines[i]).count < 2) Sleep(5);
        ticked += engines[i] != NULL;
        flip_destroy(engines[i]);
    }
    DestroyWindow(parent);
    return ticked;
}

TEST(many_threads_may_each_have_many_engines) {
    HANDLE threads[6];
    for (size_t i = 0; i < ARRAYSIZE(threads); i++) threads[i] = start_thread(host_engines, NULL);
    for (size_t i = 0; i < ARRAYSIZE(threads); i++) assert_int_equal(join(threads[i]), 4);
    wait_for(is_alone());
}

typedef struct surroundings {
    UINT_PTR dpi_mode, priority, error_mode;
    UINT_PTR com_status, apartment;
    wchar_t folder[MAX_PATH];
} surroundings;

static void look_around(surroundings *out) {
    APTTYPE apartment = APTTYPE_CURRENT;
    APTTYPEQUALIFIER qualifier;
    memset(out, 0, sizeof *out);
    out->dpi_mode = GetAwarenessFromDpiAwarenessContext(GetThreadDpiAwarenessContext());
    out->priority = GetThreadPriority(GetCurrentThread());
    out->error_mode = GetErrorMode();
    out->com_status = CoGetApartmentType(&apartment, &qualifier);
    out->apartment = apartment;
    GetCurrentDirectoryW(MAX_PATH, out->folder);
}

TEST(the_hosts_dpi_mode_and_com_state_stay_as_they_were) {
    DPI_AWARENESS_CONTEXT mode = SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_UNAWARE);
    const int apartments[] = {-1, COINIT_APARTMENTTHREADED, COINIT_MULTITHREADED};
    for (size_t i = 0; i < ARRAYSIZE(apartments); i++) {
        surroundings before, during, after;
        if (apartments[i] >= 0) assert_int_equal(CoInitializeEx(NULL, apartments[i]), S_OK);
        look_around(&before);
        flip_engine *engine = create(NULL);
        play(engine, "../../../assets/spark.png", 0);
        step(engine);
        flip_get_window(engine, NULL, &(flip_rect){0});
        look_around(&during);
        flip_destroy(engine);
        look_around(&after);
        assert_memory_equal(&before, &during, sizeof before);
        assert_memory_equal(&before, &after, sizeof before);
        if (apartments[i] >= 0) CoUninitialize();
    }
    SetThreadDpiAwarenessContext(mode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_callback_may_destroy_the_engine_in_each_loop),
        cmocka_unit_test(each_callback_may_close_a_parent_that_destroys_the_engine),
        cmocka_unit_test(destroying_answers_a_callback_that_waits_for_this_thread),
        cmocka_unit_test(destroying_leaves_the_hosts_reply_alone),
        cmocka_unit_test(the_parent_may_go_first),
        cmocka_unit_test(another_thread_may_destroy_at_any_moment),
        cmocka_unit_test(the_parents_thread_may_end_first),
        cmocka_unit_test(one_loop_runs_at_a_time_and_may_start_again_at_once),
        cmocka_unit_test(any_thread_may_pause_seek_and_change_the_clip),
        cmocka_unit_test(many_threads_may_each_have_many_engines),
        cmocka_unit_test(the_hosts_dpi_mode_and_com_state_stay_as_they_were),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
