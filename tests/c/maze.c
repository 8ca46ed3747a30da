/* Boards and searches through the C interface, with every kind of bad argument. */
#include <string.h>

#include "platform.h"
#include "tiltrack.h"

#define SAMPLE "#####\n#...O\n#.#.#\n#...#\n#####\n"
#define SLOW_BOARD                                                 \
    "##########\n###..#####\n#.....####\n#..##.#.##\n##.#.....#\n" \
    "O......###\n###.##..##\n###......#\n##..#.####\n##########\n"
#define SLOW_PLAN "DRURDLULDL"

static TILTRACK_MEMORY(memory, LARGEST_MEMORY);
static tiltrack_board board;
static tiltrack_plan plan;
static tiltrack_cell place;

static tiltrack_status parse(const char *text) {
    return tiltrack_board_parse(&board, text, strlen(text), &place);
}

static tiltrack_status solve(uint32_t max_tilts) {
    return tiltrack_solve(&board, max_tilts, memory, 1024, &plan);
}

static bool plan_is(const char *tilts) {
    return strcmp(plan.tilts, tilts) == 0 && plan.length == strlen(tilts);
}

static bool solves_as(const char *tilts) {
    return solve(TILTRACK_JUDGE_TILTS) == TILTRACK_OK && plan_is(tilts);
}

static bool place_is(int row, int column) { return place.row == row && place.column == column; }

static void text_is_read_as_people_write_it(void) {
    CHECK(parse("\xEF\xBB\xBF\r\n  #####\r\n  #...o \r#.#.#\n#...#\n#####\n\n") == TILTRACK_OK);
    CHECK(solves_as("LUR"));

    static const char padded[40] = SAMPLE;
    CHECK(tiltrack_board_parse(&board, padded, sizeof padded, NULL) == TILTRACK_OK);
    CHECK(solves_as("LUR"));

    CHECK(parse("o---o---o\n\n| S | G |\no   o   o\n|       |\no---o---o\n") == TILTRACK_OK);
    CHECK(solves_as("DRU"));
}

static void faults_are_located_and_leave_no_board(void) {
    static const struct {
        const char *text;
        tiltrack_status status;
        int row, column;
        const char *words;
    } faults[] = {
        {"####\n#..0\n####", TILTRACK_BAD_CHARACTER, 1, 3, "character"},
        {"####\n#.\xFFO\n####", TILTRACK_BAD_CHARACTER, 1, 2, "character"},
        {"####\n#..O\n###", TILTRACK_ROW_LENGTH, 2, 3, "as long as"},
        {"##############", TILTRACK_BOARD_TOO_LARGE, 0, 13, "11 by 11"},
        {"####\n#..O\n##.#", TILTRACK_GAP_IN_RIM, 2, 2, "gap"},
        {"####\n#..P\n####", TILTRACK_NO_EXIT, 3, 0, "no exit"},
        {"####\n###O\n####", TILTRACK_NO_FLOOR, 3, 0, "no floor"},
        {"\n###\r\n#.O\r\n###\r\n \r\n###\r\nO.#\r\n###", TILTRACK_BLANK_LINE, 3, 0, "blank line"},
    };
    for (size_t at = 0; at < sizeof faults / sizeof *faults; at++) {
        CHECK(parse(SAMPLE) == TILTRACK_OK && place_is(0, 0));
        CHECK(parse(faults[at].text) == faults[at].status);
        CHECK(place_is(faults[at].row, faults[at].column));
        CHECK(strstr(tiltrack_status_message(faults[at].status), faults[at].words));
        CHECK(solve(10) == TILTRACK_UNINITIALISED);
    }
    CHECK(parse("") != TILTRACK_OK);
    CHECK(tiltrack_board_parse(&board, "###\n#.O\n###\0\n#.#", 16, NULL) != TILTRACK_OK);
}

static void pits_are_avoided(void) {
    CHECK(parse("#####\n#.S.#\n#.#.#\n#O#O#\n#####") == TILTRACK_OK && solves_as("LD"));
    CHECK(parse("#####\nP.S.#\n#.#.#\n#O#O#\n#####") == TILTRACK_OK && solves_as("RD"));
    CHECK(parse("#####\nP.S.p\n#.#.#\n#O#O#\n#####") == TILTRACK_OK);
    CHECK(solve(TILTRACK_MAX_TILTS) == TILTRACK_NO_PLAN && plan_is(""));
    CHECK(tiltrack_board_set_starts(&board, &(tiltrack_cell){1, 0}, 1, NULL) == TILTRACK_NOT_FLOOR);
}

static void a_seen_ball_is_planned_for(void) {
    CHECK(parse(SAMPLE) == TILTRACK_OK);
    tiltrack_board copy = board;
    CHECK(tiltrack_board_set_starts(&board, &(tiltrack_cell){1, 2}, 1, NULL) == TILTRACK_OK);
    CHECK(solves_as("R"));
    const tiltrack_cell cells[] = {{3, 3}, {2, 1}, {2, 2}, {1, 4}, {65535, 65535}};
    CHECK(tiltrack_board_set_starts(&board, cells, 2, &place) == TILTRACK_OK && solves_as("UR"));

    CHECK(tiltrack_board_set_starts(&board, cells, 5, &place) == TILTRACK_NOT_FLOOR);
    CHECK(place_is(2, 2));
    CHECK(tiltrack_board_set_starts(&board, &cells[3], 1, &place) == TILTRACK_NOT_FLOOR);
    CHECK(place_is(1, 4));
    CHECK(tiltrack_board_set_starts(&board, &cells[4], 1, NULL) == TILTRACK_NOT_FLOOR);
    CHECK(tiltrack_board_set_starts(&board, cells, 0, &place) == TILTRACK_NO_START);
    CHECK(place_is(0, 0) && solves_as("UR"));

    CHECK(tiltrack_board_clear_starts(&board) == TILTRACK_OK && solves_as("LUR"));
    memset(&board, 0, sizeof board);
    CHECK(tiltrack_solve(&copy, 10, memory, 1024, &plan) == TILTRACK_OK && plan_is("LUR"));
}

/* A desktop's Rust wants 16 bytes of alignment, and one of these two boards has only 8. */
static void a_board_works_at_any_aligned_address(void) {
    static struct {
        tiltrack_board board;
        uint64_t offset;
    } pair[2];
    CHECK(tiltrack_board_parse(&pair[0].board, SAMPLE, sizeof SAMPLE, NULL) == TILTRACK_OK);
    pair[1] = pair[0];
    for (int at = 0; at < 2; at++) {
        CHECK(tiltrack_board_clear_starts(&pair[at].board) == TILTRACK_OK);
        CHECK(tiltrack_solve(&pair[at].board, 10, memory, 1024, &plan) == TILTRACK_OK);
        CHECK(plan_is("LUR"));
    }
}

static void limits_are_kept(void) {
    CHECK(parse(SAMPLE) == TILTRACK_OK);
    CHECK(solve(3) == TILTRACK_OK && plan_is("LUR"));
    CHECK(solve(2) == TILTRACK_NO_PLAN && plan_is(""));
    CHECK(solve(0) == TILTRACK_NO_PLAN);
    CHECK(solve(TILTRACK_MAX_TILTS) == TILTRACK_OK);
    CHECK(solve(TILTRACK_MAX_TILTS + 1) == TILTRACK_LIMIT_TOO_LARGE && plan_is(""));
    CHECK(solve(256 + 10) == TILTRACK_LIMIT_TOO_LARGE);
}

enum { GUARD = 64, PAINT = 0xA5, LARGEST_ALIGNMENT = 16 };

static void solve_within(size_t offset, size_t size) {
    unsigned char *start = (unsigned char *)memory + GUARD + offset;
    memset(start - GUARD, PAINT, size + 2 * GUARD);
    CHECK(tiltrack_solve(&board, 10, start, size, &plan) == TILTRACK_OK && plan_is(SLOW_PLAN));
    for (int at = 0; at < GUARD; at++) {
        CHECK(start[-1 - at] == PAINT && (start + size)[at] == PAINT);
    }
}

static void any_memory_serves_and_is_not_overrun(void) {
    CHECK(parse(SLOW_BOARD) == TILTRACK_OK);
    size_t round = 0;
    for (size_t size = TILTRACK_MEMORY_MIN; size < sizeof memory - 3 * GUARD; size += size / 16) {
        solve_within(round++ % LARGEST_ALIGNMENT, size);
    }
    /* A queue fills these sizes most tightly. */
    for (size_t size = TILTRACK_MEMORY_MIN; size <= 8192; size *= 2) {
        for (size_t offset = 0; offset < LARGEST_ALIGNMENT; offset++) solve_within(offset, size);
    }
    for (size_t size = 0; size < TILTRACK_MEMORY_MIN; size++) {
        CHECK(tiltrack_solve(&board, 10, memory, size, &plan) == TILTRACK_MEMORY_TOO_SMALL);
    }
}

static bool count_down(void *polls_left) { return --*(int *)polls_left > 0; }

static void a_search_polls_and_can_be_stopped(void) {
    CHECK(parse(SLOW_BOARD) == TILTRACK_OK);
    int left = 1000000;
    CHECK(tiltrack_solve_polling(&board, 10, memory, 128, &plan, count_down, &left) == TILTRACK_OK);
    CHECK(plan_is(SLOW_PLAN) && left < 1000000 - 3);
    left = 3;
    tiltrack_status status =
        tiltrack_solve_polling(&board, 10, memory, 128, &plan, count_down, &left);
    CHECK(status == TILTRACK_STOPPED && plan_is("") && left == 0);
}

static void bad_arguments_are_errors(void) {
    const tiltrack_cell cell = {1, 1};
    const size_t negative = (size_t)-1;
    CHECK(parse(SAMPLE) == TILTRACK_OK);

    CHECK(tiltrack_solve(NULL, 10, memory, 1024, &plan) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_solve(&board, 10, NULL, 1024, &plan) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_solve(&board, 10, memory, 1024, NULL) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_solve(MISALIGNED(&board), 10, memory, 1024, &plan) == TILTRACK_MISALIGNED);
    CHECK(tiltrack_solve(&board, 10, memory, negative, &plan) == TILTRACK_BAD_LENGTH);

    CHECK(tiltrack_board_clear_starts(NULL) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_board_set_starts(NULL, &cell, 1, NULL) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_board_set_starts(&board, NULL, 1, NULL) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_board_set_starts(&board, MISALIGNED(memory), 1, NULL) == TILTRACK_MISALIGNED);
    CHECK(tiltrack_board_set_starts(&board, &cell, 1, MISALIGNED(&place)) == TILTRACK_MISALIGNED);
    CHECK(tiltrack_board_set_starts(&board, &cell, negative, NULL) == TILTRACK_BAD_LENGTH);
    CHECK(solves_as("LUR"));

    CHECK(tiltrack_board_parse(NULL, SAMPLE, 30, NULL) == TILTRACK_NULL_POINTER);
    CHECK(tiltrack_board_parse(MISALIGNED(&board), SAMPLE, 30, NULL) == TILTRACK_MISALIGNED);
    CHECK(tiltrack_board_parse(&board, NULL, 30, NULL) == TILTRACK_NULL_POINTER);
    CHECK(solve(10) == TILTRACK_UNINITIALISED);
    CHECK(tiltrack_board_parse(&board, SAMPLE, 30, MISALIGNED(&place)) == TILTRACK_MISALIGNED);
    CHECK(tiltrack_board_parse(&board, SAMPLE, negative, NULL) == TILTRACK_BAD_LENGTH);

    for (int fill = 0; fill <= 0xFF; fill += 0x55) {
        memset(&board, fill, sizeof board);
        CHECK(solve(10) == TILTRACK_UNINITIALISED);
        CHECK(tiltrack_board_set_starts(&board, &cell, 1, NULL) == TILTRACK_UNINITIALISED);
        CHECK(tiltrack_board_clear_starts(&board) == TILTRACK_UNINITIALISED);
    }
}

static void every_status_has_its_own_message(void) {
    const char *unknown = tiltrack_status_message(-1);
    CHECK(strcmp(unknown, tiltrack_status_message(TILTRACK_BLANK_LINE + 1)) == 0);
    for (int status = TILTRACK_OK; status <= TILTRACK_BLANK_LINE; status++) {
        for (int other = -1; other < status; other++) {
            CHECK(strcmp(tiltrack_status_message(status), tiltrack_status_message(other)) != 0);
        }
    }
}

int main(void) {
    /* Programs that are already compiled rely on these. */
    CHECK(sizeof board == 384 && sizeof plan == 66 && sizeof place == 4);
    CHECK(sizeof(tiltrack_status) == 4 && TILTRACK_MEMORY_MIN == 128);

    text_is_read_as_people_write_it();
    faults_are_located_and_leave_no_board();
    pits_are_avoided();
    a_seen_ball_is_planned_for();
    a_board_works_at_any_aligned_address();
    limits_are_kept();
    any_memory_serves_and_is_not_overrun();
    a_search_polls_and_can_be_stopped();
    bad_arguments_are_errors();
    every_status_has_its_own_message();
    return 0;
}
