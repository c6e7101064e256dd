/* soak [PATTERN]: the tests whose names match, by default all. Run it through tools/soak. */
#include "soak.h"

static int set_up(void **unused) {
    LoadLibraryW(L"windowscodecs.dll"); /* or each of many thousands of engines would load it anew */
    return enter_scratch_folder(unused) || !CopyFileA("../../../assets/hero.json", "hero.json", TRUE) ||
           !CopyFileA("../../../assets/hero.png", "hero.png", TRUE) ||
           !CopyFileA("../../../assets/spinner.gif", "spinner.gif", TRUE);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_clock_is_exact_after_50_days_and_a_suspend),
        cmocka_unit_test(a_million_ticks_leave_memory_and_handles_flat),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, set_up, NULL);
}
