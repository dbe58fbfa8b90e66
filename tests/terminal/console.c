#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "console.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pty.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

enum { MAX_CONSOLES = 128 };

static Console consoles[MAX_CONSOLES];
static size_t consoleCount;

static void onEmulatorOutput(const char *bytes, size_t length, void *context) {
    Console *console = context;
    if (!console->mute) wireSend(&console->keyboard, bytes, length);
}

Console *consoleOpen(const char *format, ...) {
    char command[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);

    assert_true(consoleCount < MAX_CONSOLES);
    Console *console = &consoles[consoleCount++];
    *console = (Console){.emulator = vterm_new(24, 80)};
    vterm_set_utf8(console->emulator, 1);
    vterm_output_set_callback(console->emulator, onEmulatorOutput, console);
    vterm_screen_enable_altscreen(vterm_obtain_screen(console->emulator), 1);
    vterm_screen_reset(vterm_obtain_screen(console->emulator), 1);

    console->child = forkpty(&console->device, NULL, NULL, &(struct winsize){24, 80, 0, 0});
    assert_true(console->child >= 0);
    if (console->child == 0) fixtureExecute(command);
    fcntl(console->device, F_SETFL, O_NONBLOCK);
    fcntl(console->device, F_SETFD, FD_CLOEXEC);
    return console;
}

void consoleHangUp(Console *console) {
    if (console->device >= 0) close(console->device);
    console->device = -1;
}

static bool reap(Console *console) {
    if (!console->exited) console->exited = waitpid(console->child, &console->status, WNOHANG) > 0;
    return console->exited;
}

void consolesClose(void) {
    for (size_t i = 0; i < consoleCount; i++)
        consoleHangUp(&consoles[i]);
    double deadline = clockNow() + 5;
    for (Console *console = consoles; console < consoles + consoleCount; console++) {
        while (!reap(console)) {
            if (clockNow() > deadline) kill(-console->child, SIGKILL);
            clockPoll(NULL, 0, clockNow() + 0.002);
        }
        vterm_free(console->emulator);
        listFree(&console->keyboard.packets);
        textFree(&console->transcript);
        textFree(&console->screen);
    }
    consoleCount = 0;
}

void consoleResize(Console *console, int columns, int rows) {
    vterm_set_size(console->emulator, rows, columns);
    struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    assert_int_equal(ioctl(console->device, TIOCSWINSZ, &size), 0);
}

// False once nothing more can come.
static bool receive(Console *console) {
    char bytes[1 << 14];
    ssize_t count = read(console->device, bytes, sizeof bytes);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    size_t before = console->transcript.length;
    textAddBytes(&console->transcript, bytes, (size_t)count);
    size_t overlap = strlen(ASK_FEATURES) - 1; // the question may come in two pieces
    const char *recent =
        textString(&console->transcript) + (before > overlap ? before - overlap : 0);
    if (console->kitty && strstr(recent, ASK_FEATURES))
        consoleType(console, CSI "?0u" CSI "?2026;2$y");
    vterm_input_write(console->emulator, bytes, (size_t)count);
    return true;
}

void consolesPump(double seconds) {
    struct pollfd files[MAX_CONSOLES];
    double until = clockNow() + seconds;
    for (size_t i = 0; i < consoleCount; i++) {
        Console *console = &consoles[i];
        wireDeliver(&console->keyboard, console->device);
        until = fmin(until, wireNextArrival(&console->keyboard));
        bool listening = !console->stalled && !console->exited;
        files[i] = (struct pollfd){.fd = listening ? console->device : -1, .events = POLLIN};
    }
    clockPoll(files, consoleCount, until);
    // A command counts as exited only when its last words have been read.
    for (size_t i = 0; i < consoleCount; i++) {
        Console *console = &consoles[i];
        if (files[i].fd < 0 || (files[i].revents && !receive(console))) reap(console);
        wireDeliver(&console->keyboard, console->device);
    }
}

void consolesRunFor(double seconds) {
    double until = clockNow() + seconds;
    while (clockNow() < until)
        consolesPump(until - clockNow());
}

void consoleKeepWaiting(Console *console, double since, const char *what, const char *file,
                        int line) {
    if (clockNow() - since > PATIENCE_SECONDS) {
        fputs(consoleScreen(console), stderr);
        fail_msg("%s:%d: waited in vain for %s", file, line, what);
    }
    consolesPump(0.02);
}

void consoleType(Console *console, const char *bytes) {
    wireSend(&console->keyboard, bytes, strlen(bytes));
    wireDeliver(&console->keyboard, console->device);
}

void consolePoint(Console *console, int column, int row) {
    vterm_mouse_move(console->emulator, row, column, VTERM_MOD_NONE);
}

void consoleButton(Console *console, bool pressed) {
    vterm_mouse_button(console->emulator, 1, pressed, VTERM_MOD_NONE);
}

void consoleClick(Console *console, int column, int row) {
    consolePoint(console, column, row);
    consoleButton(console, true);
    consoleButton(console, false);
}

const char *consoleScreen(Console *console) {
    Text *text = &console->screen;
    int rows = 0;
    int columns = 0;
    vterm_get_size(console->emulator, &rows, &columns);
    textCut(text, 0);
    for (int row = 0; row < rows; row++) {
        char line[1 << 13];
        size_t length = vterm_screen_get_text(vterm_obtain_screen(console->emulator), line,
                                              sizeof line, (VTermRect){row, row + 1, 0, columns});
        while (length > 0 && line[length - 1] == ' ')
            length--;
        textAddBytes(text, line, length);
        textAdd(text, "\n");
    }
    return textString(text);
}

bool consoleShows(Console *console, const char *text) {
    return strstr(consoleScreen(console), text) != NULL;
}

long consoleFrame(Console *console) {
    static const char LABEL[] = "frame ";
    for (const char *at = consoleScreen(console); (at = strstr(at, LABEL));) {
        at += strlen(LABEL);
        if (*at >= '0' && *at <= '9') return strtol(at, NULL, 10);
    }
    return -1;
}

long consolePause(Console *console) {
    consoleType(console, " ");
    AWAIT(console, consoleShows(console, "paused") && consoleShows(console, "Space play"));
    return consoleFrame(console);
}

int consoleCountSent(const Console *console, const char *bytes) {
    int count = 0;
    for (const char *at = textString(&console->transcript); (at = strstr(at, bytes)); at++)
        count++;
    return count;
}

bool consoleModeIsOn(const Console *console, int privateMode) {
    char start[16];
    int length = snprintf(start, sizeof start, CSI "?%d", privateMode);
    bool on = false;
    for (const char *at = textString(&console->transcript); (at = strstr(at, start)); at++)
        if (at[length] == 'h' || at[length] == 'l') on = at[length] == 'h';
    return on;
}

pid_t consoleJob(const Console *console) {
    pid_t job = tcgetpgrp(console->device);
    assert_true(job > 1);
    return job;
}
