// What every terminal test stands on: cmocka, and a folder of its own in which its commands run.
#ifndef PLUMMET_TESTS_FIXTURE_H
#define PLUMMET_TESTS_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "console.h"

// The commands' $HOME is the folder.
int fixtureSetUp(void **state);
int fixtureTearDown(void **state);
#define TERMINAL_TEST(test) cmocka_unit_test_setup_teardown(test, fixtureSetUp, fixtureTearDown)
// The test finds `row` in *state.
#define TERMINAL_CASE(name, test, row)                                                             \
    { name, test, fixtureSetUp, fixtureTearDown, (void *)(row) }

// In a child: becomes the command, in the folder and with a known environment.
_Noreturn void fixtureExecute(const char *command);
// Runs a command without a terminal and gives all that it prints, valid until the next call.
__attribute__((format(printf, 1, 2))) const char *fixtureRun(const char *format, ...);
int fixtureLastStatus(void);
void fixtureWrite(const char *name, const char *text);

// What `plummet frame ARGUMENTS` prints, in the form of consoleScreen.
const char *headlessScreen(const char *arguments);
// Waits until the console shows just that.
#define AWAIT_HEADLESS(console, arguments)                                                         \
    do {                                                                                           \
        const char *expected = headlessScreen(arguments);                                          \
        AWAIT(console, strcmp(consoleScreen(console), expected) == 0);                             \
    } while (0)

// The program inside a multiplexer of its own, which ends with the console.
Console *tmuxOpen(const char *arguments);
Console *gnuScreenOpen(const char *arguments);

// A field of Linux's /proc/PID/FILE, such as "VmHWM:" in "status". Skips the test elsewhere.
double processFigure(pid_t process, const char *file, const char *label);
double processSeconds(pid_t process); // of processor time
double processWakeUps(pid_t process);

#endif
