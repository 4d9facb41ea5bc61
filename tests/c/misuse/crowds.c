/* The cases of a crowd's agents and of its list of fields. */
#include "trial.h"

#define WORD_OF(member) (offsetof(mnk_agent, member) / sizeof(uint32_t))

static unsigned char *row_of(const Argument *argument, size_t row) {
    return (unsigned char *)argument->value.pointer + row * argument->stride;
}

/* They stand along a diagonal that crosses the usual grid's wall, and leaves the grid. */
static mnk_agent sound_agent(size_t index) {
    const float along = (float)index * 0.55f;
    return (mnk_agent){.x = along,
                       .y = along,
                       .radius = 0.4f,
                       .speed = 3,
                       .order = index % 3 ? index % 4 : MNK_ORDER_FOLLOW,
                       .field = index % 2,
                       .drive_x = 1};
}

/* After the sound case, each word of the first agent takes each extreme value. */
Verdict fill_agents(Role role, const Argument *argument, int content) {
    for (size_t row = 0; row < argument->rows; row++) {
        mnk_agent agent = sound_agent(row);
        agent.field = role == AGENTS_SENT ? key_of_the_pair(agent.field) : agent.field;
        memcpy(row_of(argument, row), &agent, sizeof agent);
    }
    if (content == 0 || argument->rows == 0) {
        return ACCEPTED;
    }
    const size_t word = (size_t)(content - 1) / 4;
    const uint32_t value = extreme_words[(content - 1) % 4];
    memcpy(row_of(argument, 0) + word * sizeof value, &value, sizeof value);
    if (role == AGENTS_TO_SEND) {
        return word == WORD_OF(radius) ? REFUSED_BY_NAME : ACCEPTED;
    } else if (role == ONE_AGENT || word >= WORD_OF(state) ||
               (word == WORD_OF(field) && role == AGENTS_IN)) {
        return ACCEPTED;
    }
    const int takes_zero =
        word != WORD_OF(radius) && word != WORD_OF(order) && word != WORD_OF(field);
    return value == 0x80000000 && takes_zero ? ACCEPTED : REFUSED_BY_NAME;
}

int field_list_cases(void) {
    return handle_cases(FIELD) + 2;
}

/* The last entry is a field in each state, then NULL, then misaligned. */
Verdict fill_field_list(const Argument *argument, int content) {
    const int fault = content - handle_cases(FIELD);
    char *usual = make_handle(FIELD, 0);
    char *last = fault < 0 ? make_handle(FIELD, content) : fault ? usual + 1 : NULL;
    for (size_t row = 0; row < argument->rows; row++) {
        memcpy(row_of(argument, row), row + 1 < argument->rows ? &usual : &last, sizeof last);
    }
    return content == 0 ? ACCEPTED : fault < 0 ? EITHER : REFUSED_BY_NAME;
}
