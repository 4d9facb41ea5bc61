/* The cases of each role. None lies about the caller's memory in a way that cannot be seen. */
#include "trial.h"
#include <float.h>
#include <math.h>

#define COUNT_OF(array) (int)(sizeof(array) / sizeof *(array))
/* No object is this large. */
#define VAST (SIZE_MAX / 2 + 1)

enum { ITEMS = 37, ROOM = 30000, PADDING = 24, NULL_CASE = 1, MISALIGNED_CASE };

typedef struct {
    uint64_t value;
    Verdict verdict;
} Number;

/* Each list ends at NO_SUCH_CASE. */
static const Number numbers[][8] = {
    [ANY_INTEGER] = {{3, ACCEPTED},
                     {0, EITHER},
                     {19, EITHER},
                     {65536, EITHER},
                     {INT32_MAX, EITHER},
                     {0x80000000, EITHER},
                     {UINT32_MAX, EITHER}},
    /* From inside the usual grid's wall, a way in has two cells. */
    [COLUMN_OF_WALL] = {{10, ACCEPTED},
                        {3, ACCEPTED},
                        {20, ACCEPTED},
                        {INT32_MAX, ACCEPTED},
                        {0x80000000, ACCEPTED}},
    [SIDE] = {{7, ACCEPTED},
              {1, ACCEPTED},
              {60, ACCEPTED},
              {0, REFUSED},
              {65536, REFUSED},
              {0x80000000, REFUSED}},
    [CORNERS] = {{0, ACCEPTED}, {2, ACCEPTED}, {3, REFUSED_BY_NAME}, {UINT32_MAX, REFUSED_BY_NAME}},
    [CHOICE] = {{1, ACCEPTED},
                {0, ACCEPTED},
                {4, EITHER},
                {7, EITHER},
                {8, REFUSED_BY_NAME},
                {UINT32_MAX, REFUSED_BY_NAME}},
    [BITS] = {{5, ACCEPTED},
              {0, ACCEPTED},
              {255, ACCEPTED},
              {256, REFUSED_BY_NAME},
              {UINT32_MAX, REFUSED_BY_NAME}},
    [BOUNDED] = {{0, ACCEPTED}, {65536, REFUSED_BY_NAME}, {UINT64_MAX, REFUSED_BY_NAME}},
    [COUNT] =
        {{ITEMS, ACCEPTED}, {0, ACCEPTED}, {1, ACCEPTED}, {VAST, REFUSED}, {SIZE_MAX, REFUSED}},
    [CELL_COUNT] = {{20 * 18, ACCEPTED},
                    {1, REFUSED},
                    {0, REFUSED},
                    {50 * 35, REFUSED},
                    {VAST, REFUSED},
                    {SIZE_MAX, REFUSED}},
    [FIELD_COUNT] = {{2, ACCEPTED},
                     {9, ACCEPTED},
                     {0, REFUSED},
                     {1, REFUSED},
                     {VAST, REFUSED},
                     {SIZE_MAX, REFUSED}},
    [AREA_COUNT] =
        {{2, ACCEPTED}, {1, ACCEPTED}, {0, REFUSED_BY_NAME}, {VAST, REFUSED}, {SIZE_MAX, REFUSED}},
    [TABLE_LENGTH] =
        {{256, ACCEPTED}, {0, ACCEPTED}, {1, ACCEPTED}, {VAST, REFUSED}, {SIZE_MAX, REFUSED}},
    [CAPACITY] = {{ROOM, ACCEPTED},
                  {0, REFUSED_BY_NAME},
                  {1, REFUSED_BY_NAME},
                  {5, EITHER},
                  {VAST, REFUSED},
                  {SIZE_MAX, REFUSED}},
    /* These are added to the file's size. */
    [FILE_SIZE] = {{0, ACCEPTED},
                   {(uint64_t)-3, EITHER},
                   {VAST, REFUSED},
                   {SIZE_MAX - 99999, REFUSED}},
    /* Those from PADDING are added to the packed size. */
    [STRIDE] = {{0, ACCEPTED},
                {PADDING, ACCEPTED},
                {PADDING + 1, EITHER},
                {1, REFUSED},
                {VAST, REFUSED},
                {SIZE_MAX - 3, REFUSED}},
};

static const double reals[] = {2.5, NAN, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, 5e-324, -1, 3e9};
enum { NOT_FINITE_CASES = 3, MEMBER_CASES = COUNT_OF(reals) };

/* The same for reals that have a meaning. */
static const struct {
    double value;
    Verdict verdict;
} measures[][10] = {
    [SECONDS] = {{0.1, ACCEPTED},
                 {0, ACCEPTED},
                 {1e-45, ACCEPTED},
                 {5, ACCEPTED},
                 {6, REFUSED},
                 {FLT_MAX, REFUSED},
                 {-1, REFUSED_BY_NAME},
                 {NAN, REFUSED_BY_NAME},
                 {INFINITY, REFUSED_BY_NAME}},
    [SIM_SECONDS] = {{0.1, ACCEPTED},
                     {0, ACCEPTED},
                     {1e-45, ACCEPTED},
                     {600, ACCEPTED},
                     {601, REFUSED_BY_NAME},
                     {FLT_MAX, REFUSED_BY_NAME},
                     {-1, REFUSED_BY_NAME},
                     {NAN, REFUSED_BY_NAME}},
    [SHARE] = {{0.5, ACCEPTED},
               {0, ACCEPTED},
               {1, ACCEPTED},
               {1.5, REFUSED_BY_NAME},
               {-1, REFUSED_BY_NAME},
               {NAN, REFUSED_BY_NAME}},
    [COORDINATE] = {{2.5, ACCEPTED},
                    {-1e8, ACCEPTED},
                    {DBL_MAX, REFUSED},
                    {NAN, REFUSED},
                    {-INFINITY, REFUSED}},
    [DISTANCE] = {{2.5, ACCEPTED},
                  {0, ACCEPTED},
                  {0.01, ACCEPTED},
                  {180, ACCEPTED},
                  {5e-324, EITHER},
                  {DBL_MAX, EITHER},
                  {-1, REFUSED_BY_NAME},
                  {NAN, REFUSED_BY_NAME},
                  {INFINITY, REFUSED_BY_NAME}},
};

/* As floats: NaN, -0, NaN and infinity. */
const uint32_t extreme_words[] = {UINT32_MAX, 0x80000000, INT32_MAX, 0x7F800000};

static const struct {
    mnk_rect rect;
    Verdict verdict;
} areas[] = {{{13, 14, 5, 4}, ACCEPTED},
             {{3, 3, 0, 9}, ACCEPTED},
             {{0, 0, 20, 18}, ACCEPTED},
             {{16, 14, 5, 4}, REFUSED_BY_NAME},
             {{-1, 0, 2, 2}, REFUSED_BY_NAME},
             {{1, 1, 2, -1}, REFUSED_BY_NAME},
             {{1, 1, INT32_MAX, INT32_MAX}, REFUSED_BY_NAME},
             {{INT32_MAX, INT32_MAX, 2, 2}, REFUSED_BY_NAME},
             {{INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN}, REFUSED_BY_NAME}};

static const char *const paths[] = {"tests/c/misuse/map.txt", "",       "tests", "no such.map",
                                    "\xFF\xFE.map",           "LICENSE"};

enum { NO_SIZE, SHORTER, AS_RELEASED, VAST_SIZE, LONGER, LONGER_AND_SET, SIZE_CASES };

static int count_members(const Parameter *parameter) {
    int count = 0;
    while (parameter->members[count].offset) {
        count++;
    }
    return count;
}

/* The contents that a pointer is tried with. It is also tried as NULL, and misaligned. */
static int count_contents(const Parameter *parameter) {
    switch (parameter->role) {
    case OPTIONS:
    case INFO:
        return 1 + SIZE_CASES + MEMBER_CASES * count_members(parameter);
    case AREA:
    case LOOSE_AREA:
    case AREA_LIST:
        return COUNT_OF(areas);
    case PATH:
        return COUNT_OF(paths);
    case AGENTS:
    case AGENTS_TO_SEND:
    case AGENTS_SENT:
    case AGENTS_IN:
    case ONE_AGENT:
        return AGENT_CASES;
    case ROBOTS:
    case ROBOTS_IN:
        return ROBOT_CASES;
    case WORKERS:
        return WORKER_CASES;
    case LEVEL:
        return LEVEL_CASES;
    case QUERIES:
        return QUERY_CASES;
    case FIELD_LIST:
        return field_list_cases();
    case ITEMS_IN:
    case UNITS:
    case SAVED_BYTES:
    case HEIGHTS_IN:
    case RASTER_IN:
    case TABLE:
    case FILE_BYTES:
        return 1 + COUNT_OF(extreme_words);
    default:
        return parameter->role <= CLEARANCE ? handle_cases(parameter->role) : 1;
    }
}

static int is_measure(Role role) {
    return role == SECONDS || role == SIM_SECONDS || role == DISTANCE || role == SHARE ||
           role == COORDINATE;
}

static Verdict verdict_on_number(Role role, int which) {
    return is_measure(role) ? measures[role][which].verdict : numbers[role][which].verdict;
}

int count_cases(const Parameter *parameter) {
    int count = 0;
    if (parameter->role < ANY_INTEGER) {
        return MISALIGNED_CASE + count_contents(parameter);
    }
    while (verdict_on_number(parameter->role, count) != NO_SUCH_CASE) {
        count++;
    }
    return parameter->role == ANY_REAL ? COUNT_OF(reals) : count;
}

static const char *text_of_file(const Parameter *parameter) {
    if (!strcmp(parameter->name, "yaml")) {
        return "{resolution: 0.5, origin: [1, 2, 0], negate: 0, free_thresh: 0.2, "
               "occupied_thresh: 0.6}";
    }
    return !strcmp(parameter->name, "image") ? "P2 2 2 255 0 255 255 255" : "..#.\n....\n#...\n";
}

/* The argument of the next parameter with this role, which may come before `index` instead. */
static Argument *partner(Trial *trial, int index, Role role) {
    for (int step = 0; step < MOST_PARAMETERS; step++) {
        const int other = (index + step) % MOST_PARAMETERS;
        if (trial->export->parameters[other].name &&
            trial->export->parameters[other].role == role) {
            return &trial->arguments[other];
        }
    }
    return NULL;
}

/* A number that is too large stands for an array of one item, which must go unused. */
static size_t honest(const Argument *number) {
    return number->value.integer < VAST ? (size_t)number->value.integer : 1;
}

/* Decides the bytes that a pointer covers, given the area of any raster. */
static void measure(Trial *trial, int index, int content, mnk_rect area) {
    const Parameter *parameter = &trial->export->parameters[index];
    Argument *argument = &trial->arguments[index], *stride = NULL;
    size_t rows = 1, size = parameter->item_size;
    const Role role = parameter->role;
    if (role == RASTER_IN || role == RASTER_OUT) {
        /* Sides that are refused stand for one cell, which must go unused. */
        const Argument *sides = partner(trial, 0, SIDE);
        if (sides) {
            const uint64_t width = sides[0].value.integer, height = sides[1].value.integer;
            const int fits = width <= MNK_MAX_SIDE && height <= MNK_MAX_SIDE;
            area = (mnk_rect){0, 0, fits ? (int32_t)width : 1, fits ? (int32_t)height : 1};
        }
        rows = (size_t)area.height, size *= (size_t)area.width;
        stride = partner(trial, index, STRIDE);
    } else if (role == ITEMS_IN || role == ITEMS_OUT || role == EACH || role == AGENTS ||
               role == AGENTS_TO_SEND || role == AGENTS_SENT || role == AGENTS_IN ||
               role == ROBOTS || role == ROBOTS_IN || role == UNITS || role == QUERIES) {
        rows = honest(partner(trial, index, COUNT));
        stride = role == EACH ? NULL : partner(trial, index, STRIDE);
    } else if (role == HEIGHTS_IN || role == HEIGHTS_OUT) {
        size *= honest(partner(trial, index, CELL_COUNT));
    } else if (role == FIELD_LIST) {
        rows = honest(partner(trial, index, FIELD_COUNT));
    } else if (role == AREA_LIST) {
        rows = honest(partner(trial, index, AREA_COUNT));
    } else if (role == BUFFER_OUT) {
        size *= honest(partner(trial, index, CAPACITY));
    } else if (role == TABLE) {
        const Argument *length = partner(trial, index, TABLE_LENGTH);
        size *= length ? honest(length) : 256;
    } else if (role == PATH) {
        size = strlen(paths[content]) + 1;
    } else if (role == FILE_BYTES) {
        partner(trial, index, FILE_SIZE)->value.integer += strlen(text_of_file(parameter));
        size = honest(partner(trial, index, FILE_SIZE));
    } else if (role == SAVED_BYTES) {
        save_of(NULL, &size);
        partner(trial, index, FILE_SIZE)->value.integer += size;
        size = honest(partner(trial, index, FILE_SIZE));
    } else if (role == OPTIONS || role == INFO) {
        size += content - 1 == LONGER || content - 1 == LONGER_AND_SET ? 16 : 0;
        size = content - 1 == AS_RELEASED ? parameter->first_size : size;
        size = content - 1 == SHORTER ? parameter->first_size - 4 : size;
    }
    argument->rows = rows, argument->row_size = argument->stride = size;
    if (stride && honest(stride) >= PADDING) {
        /* Two arrays may share a stride, which only the first of them widens. */
        stride->value.integer += stride->is_widened ? 0 : size;
        stride->is_widened = 1;
        argument->stride = honest(stride);
    }
}

static Verdict fill_struct(const Parameter *parameter, unsigned char *bytes, size_t size,
                           int content) {
    const int size_case = content - 1, member_case = size_case - SIZE_CASES;
    const uint32_t stated = size_case == NO_SIZE     ? 0
                            : size_case == VAST_SIZE ? UINT32_MAX
                                                     : (uint32_t)size;
    memset(bytes, 0, size);
    memcpy(bytes, &stated, sizeof stated);
    complete_struct(parameter, bytes);
    if (size_case == LONGER_AND_SET) {
        bytes[size - 1] = 1;
        return parameter->role == INFO ? ACCEPTED : REFUSED_BY_NAME;
    }
    if (member_case < 0) {
        return content == 0 || size_case == AS_RELEASED || size_case == LONGER ? ACCEPTED
                                                                               : REFUSED_BY_NAME;
    }
    const Member member = parameter->members[member_case / MEMBER_CASES];
    const int which = member_case % MEMBER_CASES;
    if (member.is_real) {
        const float narrow = (float)reals[which];
        memcpy(bytes + member.offset,
               member.size == sizeof narrow ? (const void *)&narrow : &reals[which], member.size);
        return 1 <= which && which <= NOT_FINITE_CASES ? REFUSED : EITHER;
    }
    const int is_extreme = which < COUNT_OF(extreme_words);
    const uint32_t word = is_extreme ? extreme_words[which] : (uint32_t)(MEMBER_CASES - which);
    memcpy(bytes + member.offset, &word, sizeof word);
    return is_extreme ? REFUSED : EITHER;
}

static Verdict fill(const Parameter *parameter, const Argument *argument, size_t size,
                    int content) {
    const Role role = parameter->role;
    unsigned char *bytes = argument->value.pointer;
    if (role == OPTIONS || role == INFO) {
        return fill_struct(parameter, bytes, size, content);
    } else if (role == AGENTS || role == AGENTS_TO_SEND || role == AGENTS_SENT ||
               role == AGENTS_IN || role == ONE_AGENT) {
        return fill_agents(role, argument, content);
    } else if (role == ROBOTS || role == ROBOTS_IN) {
        return fill_robots(argument, content);
    } else if (role == WORKERS) {
        return fill_workers(argument, content);
    } else if (role == LEVEL) {
        return fill_level(argument, content);
    } else if (role == UNITS) {
        return fill_units(argument, content);
    } else if (role == QUERIES) {
        return fill_queries(argument, content);
    } else if (role == SAVED_BYTES && content == 0) {
        memcpy(bytes, save_of(NULL, &(size_t){0}), size);
        return ACCEPTED;
    } else if (role == FIELD_LIST) {
        return fill_field_list(argument, content);
    } else if (role < OPTIONS) {
        return ACCEPTED;
    } else if (role == AREA || role == LOOSE_AREA) {
        memcpy(bytes, &areas[content].rect, size);
        return role == AREA || content == 0 ? areas[content].verdict : EITHER;
    } else if (role == AREA_LIST) {
        const mnk_rect rect = areas[content].rect;
        for (size_t at = 0; at < size; at += sizeof rect) {
            memcpy(bytes + at, &rect, sizeof rect);
        }
        return rect.width > 0 && rect.height > 0 ? ACCEPTED : REFUSED_BY_NAME;
    } else if (role == PATH || (role == FILE_BYTES && content == 0)) {
        memcpy(bytes, role == PATH ? paths[content] : text_of_file(parameter), size);
        return content == 0 ? ACCEPTED : REFUSED;
    }
    for (size_t at = 0; at < size; at++) {
        const uint32_t word = content ? extreme_words[content - 1] : (uint32_t)(at / 4 % 17);
        bytes[at] = (unsigned char)(word >> at % 4 * 8);
    }
    return content == 0 ? ACCEPTED : EITHER;
}

/* Outputs lie between guard bytes. Inputs end with their block, where a sanitizer sees a read. */
static Verdict allocate(const Parameter *parameter, Argument *argument, int content) {
    const size_t size =
        argument->rows ? (argument->rows - 1) * argument->stride + argument->row_size : 0;
    argument->block_size = GUARD + size + (parameter->role < OPTIONS ? GUARD : 0);
    argument->block = memset(malloc(argument->block_size), 0xA5, argument->block_size);
    argument->value.pointer = argument->block + GUARD;
    const Verdict verdict = fill(parameter, argument, size, content);
    argument->before = memcpy(malloc(argument->block_size), argument->block, argument->block_size);
    return verdict;
}

static int lies_within(mnk_rect part, mnk_rect whole) {
    return (part.x | part.y | part.width | part.height) >= 0 &&
           part.width <= whole.width - part.x && part.height <= whole.height - part.y;
}

static int may_be_null(const Parameter *parameter) {
    const Role role = parameter->role;
    return (role == OPTIONS && !complete_struct(parameter, NULL)) ||
           (role == ITEMS_OUT && strcmp(parameter->type, "mnk_unit") == 0) ||
           !strcmp(parameter->name, "ends") || role == WORKERS || role == AREA ||
           role == LOOSE_AREA || role == EACH || !strcmp(parameter->name, "overlay");
}

/* Makes pointers in the order of the parameters, so a raster finds `area` already decided. */
static Verdict make_pointer(Trial *trial, int index, mnk_rect *area) {
    const Parameter *parameter = &trial->export->parameters[index];
    Argument *argument = &trial->arguments[index];
    const int which = trial->cases[index];
    const int content = which > MISALIGNED_CASE ? which - MISALIGNED_CASE : 0;
    const Role role = parameter->role;
    Verdict verdict;
    if (role > CLEARANCE) {
        measure(trial, index, content, *area);
    }
    if (which == NULL_CASE) {
        return may_be_null(parameter) ? ACCEPTED : REFUSED_BY_NAME;
    } else if (role <= CLEARANCE) {
        argument->value.pointer =
            make_handle(role, handle_case_of(trial->export, parameter, content));
        size_of_handle(role, argument->value.pointer, area);
        verdict = content == 0 ? ACCEPTED : EITHER;
    } else {
        verdict = allocate(parameter, argument, content);
    }
    if (role == AREA) {
        *area = lies_within(areas[content].rect, *area) ? areas[content].rect : (mnk_rect){0};
    }
    if (which == MISALIGNED_CASE && parameter->item_size > 1) {
        argument->value.pointer = (char *)argument->value.pointer + 1;
        return REFUSED_BY_NAME;
    }
    return verdict;
}

static void note(Trial *trial, Verdict verdict) {
    trial->verdict = verdict > trial->verdict ? verdict : trial->verdict;
}

void make_arguments(Trial *trial) {
    const Parameter *parameters = trial->export->parameters;
    mnk_rect area = {0, 0, 1, 1};
    memset(trial->arguments, 0, sizeof trial->arguments);
    trial->verdict = ACCEPTED;
    for (int i = 0; parameters[i].name; i++) {
        if (parameters[i].role == ANY_REAL) {
            trial->arguments[i].value.real = reals[trial->cases[i]];
        } else if (is_measure(parameters[i].role)) {
            trial->arguments[i].value.real = measures[parameters[i].role][trial->cases[i]].value;
            note(trial, verdict_on_number(parameters[i].role, trial->cases[i]));
        } else if (parameters[i].role >= ANY_INTEGER) {
            const Number number = numbers[parameters[i].role][trial->cases[i]];
            trial->arguments[i].value.integer = number.value;
            note(trial, number.verdict);
        }
    }
    for (int i = 0; parameters[i].name; i++) {
        if (parameters[i].role < ANY_INTEGER) {
            note(trial, make_pointer(trial, i, &area));
        }
    }
}
