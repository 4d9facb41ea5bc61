/* Loads, uses and unloads the library that the argument names, as an editor does a plugin. */
#define _GNU_SOURCE
#include "counting_malloc.h"
#include <dlfcn.h>
#include <moonnavkit.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* expect.h would link the library, through mnk_last_error. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))
#define CALL(name) (__extension__(__typeof__(&name)) dlsym(library, #name))

enum { CYCLES = 1000, WARM_UP = 10 };

static void *library;
static sem_t turn, done;

static void fail(const char *text) {
    fprintf(stderr, "%s\n", text);
    exit(EXIT_FAILURE);
}

/* Touches all that outlives a call: the last error, the panic hook and the choice of back end. */
static void use(void) {
    const mnk_goal goals[] = {{0, 0, 0}, {20, 20, 0}};
    mnk_grid *grid;
    mnk_field *field;
    uint32_t cost;
    REQUIRE(*CALL(mnk_last_error)() == '\0');
    REQUIRE(CALL(mnk_grid_new)(0, 0, &grid) == MNK_ERR_ARGUMENT && *CALL(mnk_last_error)());
    /* A build without the feature `formats` refuses this one. */
    REQUIRE(CALL(mnk_grid_load)("maps/warehouse.yaml", NULL, &grid) != MNK_ERR_IO);
    CALL(mnk_grid_free)(grid);
    REQUIRE(CALL(mnk_grid_new)(40, 40, &grid) == MNK_OK);
    REQUIRE(CALL(mnk_field_build)(grid, goals, 2, NULL, &field) == MNK_OK);
    REQUIRE(CALL(mnk_field_cost)(field, 39, 39, &cost) == MNK_OK && cost == 38);
    CALL(mnk_field_free)(field);
    CALL(mnk_grid_free)(grid);
}

/* Like an engine's worker, this outlives every copy of the library that it has used. */
static void *work(void *unused) {
    while (!sem_wait(&turn) && library) {
        use();
        sem_post(&done);
    }
    return unused;
}

/* How many of the process's mappings have this text in their line. */
static int count_mappings(const char *text) {
    char line[4096];
    int count = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps)) {
        count += strstr(line, text) != NULL;
    }
    fclose(maps);
    return count;
}

static int lowest_free_descriptor(void) {
    const int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

int main(int count, char **arguments) {
    pthread_t worker;
    long blocks = 0;
    int mappings = 0, descriptor = 0;
    REQUIRE(count == 2 && !sem_init(&turn, 0, 0) && !sem_init(&done, 0, 0));
    REQUIRE(!pthread_create(&worker, NULL, work, NULL));
    for (int cycle = 0; cycle < WARM_UP + CYCLES; cycle++) {
        if (cycle == WARM_UP) {
            mappings = count_mappings(""), descriptor = lowest_free_descriptor();
            blocks = live_blocks;
        }
        REQUIRE((library = dlopen(arguments[1], RTLD_NOW)) != NULL);
        use();
        REQUIRE(!sem_post(&turn) && !sem_wait(&done));
        REQUIRE(count_mappings("libmoonnavkit") > 0);
        REQUIRE(!dlclose(library) && count_mappings("libmoonnavkit") == 0);
    }
    REQUIRE(live_blocks == blocks);
    REQUIRE(count_mappings("") == mappings && lowest_free_descriptor() == descriptor);
    library = NULL;
    REQUIRE(!sem_post(&turn) && !pthread_join(worker, NULL));
    printf("%d cycles\n", CYCLES);
    return 0;
}
