/* Tries every case of every parameter by itself, and then seeded mixtures of them. */
#include "trial.h"

enum { MIXTURES = 200 };

static int calls, refusals;

static mnk_status call(const Export *export, const Value *values) {
    const mnk_status status = export->call(values);
    calls++;
    refusals += status < 0;
    return status;
}

/* `name` is that of the only parameter whose case is not 0. */
static void judge(Trial *trial, const char *name) {
    const mnk_status status = run_trial(trial, call);
    if (!trial->export->has_status || (!has_formats && strstr(trial->message, "'formats'"))) {
        return;
    }
    require(trial, trial->verdict != ACCEPTED || status >= 0, "sound arguments were refused");
    require(trial, trial->verdict < REFUSED || status < 0, "a bad argument was accepted");
    require(trial, trial->verdict != REFUSED_BY_NAME || strstr(trial->message, name),
            "the message does not name the argument");
}

static int random_below(int limit) {
    static uint64_t state = 8;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % (uint64_t)limit);
}

int main(void) {
    int count = 0;
    for (; exports[count].name; count++) {
        const Parameter *parameters = exports[count].parameters;
        Trial trial = {.export = &exports[count]};
        for_each_single_case(&trial, judge);
        for (int mixture = 0; mixture < MIXTURES; mixture++) {
            for (int i = 0; parameters[i].name; i++) {
                trial.cases[i] = random_below(2) ? 0 : random_below(count_cases(&parameters[i]));
            }
            run_trial(&trial, call);
        }
    }
    printf("%d exports, %d calls, %d refusals\n", count, calls, refusals);
    return 0;
}
