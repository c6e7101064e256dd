/* flip play */
#include "cli/console.h"
#include "cli/job.h"
#include "cli/preview.h"
#include "support/path.h"

#include <stdlib.h>

typedef struct playing {
    job work;
    preview preview;
} playing;

static void on_plain(void *user, flip_clip clip, const char *name, bool reloaded) {
    preview_play(&((playing *)user)->preview, clip, name, reloaded);
}

static void on_event(void *user, const flip_event *event) {
    playing *self = user;
    if (event->type == FLIP_EVENT_DROP) session_open(self->work.session, event->text);
    else if (!session_is_scripted(self->work.session)) preview_event(&self->preview, event);
}

/* Beside the program in a release, and two folders up in a build. NULL if it is in neither. */
static char *find_demo(void) {
    char *program = path_of_program(), *demo = NULL;
    static const char *const places[] = {"../scripts/walk.lua", "../../../scripts/walk.lua"};
    for (size_t i = 0; program && !demo && i < sizeof places / sizeof *places; i++) {
        demo = path_join(program, places[i]);
        if (demo && path_kind_of(demo) != PATH_FILE) free(demo), demo = NULL;
    }
    free(program);
    return demo;
}

static flip_result play(playing *self, const char *source, flip_error *err) {
    job *work = &self->work;
    self->preview.engine = work->engine;
    /* A broken script may yet be mended, but there is nothing to wait for if the source is absent or no picture. */
    flip_result result = session_open(work->session, source);
    if (result && (!session_is_scripted(work->session) || path_kind_of(source) == PATH_ABSENT) && !work->call->packed) {
        flip_get_error(work->engine, err);
        if (console_exists()) *err->message = 0; /* it has been printed */
        return FLIP_E_FORMAT;
    }
    result = session_has_quit(work->session) ? FLIP_OK : flip_run(work->engine, err);
    return result ? result : job_check(work, err);
}

exit_status run_play(const command *call) {
    playing self = {.work.call = call};
    session_options options = job_options(&self.work);
    if (!call->packed) options.listener.play_plain = on_plain, options.listener.event = on_event;
    char *demo = call->source ? NULL : find_demo();
    flip_error err;
    flip_result result = call->source || demo
                             ? job_start(&self.work, &options, &err)
                             : fail(&err, FLIP_E_ARG, "give a SOURCE: the demo, scripts/walk.lua, is not here");
    if (!result) result = play(&self, demo ? demo : call->source, &err);
    free(demo);
    return job_finish(&self.work, result, &err);
}
