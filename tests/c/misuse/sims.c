/* The cases of simulations, and of what their calls take. */
#include "trial.h"

enum { UNDER_WAY, LOADED_WITH_WORKERS, EMPTY, CREW = 6 };

static const mnk_unit_options body = {sizeof body, 0, 0.3f, 8, 0, 0};
/* The same in every simulation, as the calls are. */
static mnk_unit crew[CREW];

/* In the usual case, two have just arrived and the rest have commands of each kind. */
mnk_sim *make_sim(int which) {
    const mnk_position at[CREW] = {{1, 1}, {3, 1}, {5, 5}, {6, 5}, {9, 9}, {15, 3}};
    mnk_grid *grid;
    mnk_sim *sim;
    OK(mnk_grid_new(20, 18, &grid));
    OK(mnk_sim_new(grid, NULL, &sim));
    if (which != EMPTY) {
        OK(mnk_sim_add(sim, &body, at, CREW, crew));
        mnk_command command = {.struct_size = sizeof command, .kind = MNK_COMMAND_MOVE};
        for (int i = 0; i < 2; i++) {
            command.to = at[i];
            OK(mnk_sim_command(sim, &command, &crew[i], 1));
        }
        command.to = (mnk_position){17, 15}, command.flags = MNK_COMMAND_IN_FORMATION;
        OK(mnk_sim_command(sim, &command, &crew[2], 2));
        command.kind = MNK_COMMAND_CHASE, command.target = crew[2];
        OK(mnk_sim_command(sim, &command, &crew[4], 1));
        command.kind = MNK_COMMAND_HOLD;
        OK(mnk_sim_command(sim, &command, &crew[5], 1));
        OK(mnk_sim_step(sim, grid, 0.05f));
    }
    if (which == LOADED_WITH_WORKERS) {
        const mnk_workers workers = backwards_workers();
        size_t size;
        const uint8_t *bytes = save_of(sim, &size);
        mnk_sim_free(sim);
        OK(mnk_sim_new(grid, NULL, &sim));
        OK(mnk_sim_load(sim, bytes, size));
        OK(mnk_sim_set_workers(sim, &workers));
    }
    mnk_grid_free(grid);
    return sim;
}

int complete_struct(const Parameter *parameter, void *bytes) {
    const float radius = 0.4f;
    const uint32_t speed = MNK_CHANGE_SPEED;
    const int is_body = !strcmp(parameter->type, "mnk_unit_options");
    const int is_change = !strcmp(parameter->type, "mnk_change");
    if (bytes && is_body) {
        memcpy((char *)bytes + offsetof(mnk_unit_options, radius), &radius, sizeof radius);
    } else if (bytes && is_change) {
        memcpy((char *)bytes + offsetof(mnk_change, kind), &speed, sizeof speed);
    }
    return is_body || is_change;
}

/* Ids that are no one's are passed over, like those that are repeated. */
Verdict fill_units(const Argument *argument, int content) {
    mnk_unit *units = argument->value.pointer;
    for (size_t row = 0; row < argument->rows; row++) {
        units[row] = content ? extreme_words[content - 1] * (0x100000001u + row) : crew[row % CREW];
    }
    return ACCEPTED;
}

/* After the sound case, each word of each takes each extreme value. */
Verdict fill_queries(const Argument *argument, int content) {
    mnk_query *queries = argument->value.pointer;
    for (size_t row = 0; row < argument->rows; row++) {
        queries[row] = (mnk_query){(uint32_t)row % 4, 0, {4, 4}, {9, 9}, 6, crew[0]};
        if (content) {
            memcpy((uint32_t *)&queries[row] + (content - 1) / 4, &extreme_words[(content - 1) % 4],
                   4);
        }
    }
    return content == 0 ? ACCEPTED : content <= 4 ? REFUSED_BY_NAME : EITHER;
}

const uint8_t *save_of(const mnk_sim *sim, size_t *size) {
    static uint8_t bytes[1 << 17];
    mnk_sim *usual = sim ? NULL : make_sim(UNDER_WAY);
    OK(mnk_sim_save(sim ? sim : usual, bytes, sizeof bytes, size));
    mnk_sim_free(usual);
    return bytes;
}

void expect_usable_sim(mnk_sim *sim, const mnk_grid *grid) {
    const mnk_command move = {
        .struct_size = sizeof move, .kind = MNK_COMMAND_MOVE, .to = {2.25, 16.5}};
    mnk_unit unit;
    mnk_unit_state state;
    if (mnk_sim_step(sim, grid, 0) == MNK_ERR_ARGUMENT) {
        /* It has been moved to a grid of another size. */
        OK(mnk_sim_move_to_grid(sim, grid, NULL));
    }
    OK(mnk_sim_add(sim, &body, &(mnk_position){1, 16}, 1, &unit));
    OK(mnk_sim_command(sim, &move, &unit, 1));
    OK(mnk_sim_step(sim, grid, 0.5f));
    OK(mnk_sim_read(sim, &unit, 1, &state));
    EXPECT(state.state == MNK_AGENT_ARRIVED && state.position.x > 2.24 && state.position.x < 2.26);
}
