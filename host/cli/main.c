/* The entry of both flip.exe and flipw.exe. */
#include "cli/command.h"
#include "support/report.h"
#include "support/wide.h"

int wmain(int count, wchar_t **arguments) {
    string_list words = {0};
    command call = {0};
    flip_error err = {""};
    flip_result result = FLIP_OK;
    for (int i = 1; i < count && !result; i++)
        if (!string_list_add(&words, narrow(arguments[i]))) result = fail_memory(&err);
    if (!result) result = command_parse(&call, &words, &err);
    exit_status status = result ? command_finish(result, &err) : call.run(&call);
    command_free(&call);
    string_list_free(&words);
    return (int)status;
}
