#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "term/clock.h"

bool ttyOpen(Tty *tty, Error *error) {
    *tty = (Tty){.in = STDIN_FILENO, .out = STDOUT_FILENO};
    if (isatty(tty->out) && !isatty(tty->in)) tty->in = open("/dev/tty", O_RDONLY);
    if (isatty(tty->out) && tty->in >= 0) return true;
    return errorSet(error, ERROR_INPUT,
                    "this needs a terminal (over ssh, add -t); to print a picture without one, "
                    "use `plummet frame SCENE --at FRAME`");
}

void ttyClose(Tty *tty) {
    if (tty->in > STDIN_FILENO) close(tty->in);
}

static int sideOf(int reported, int usual, int most) {
    if (reported == 0) return usual; // a serial line has no size
    return reported < most ? reported : most;
}

ScreenSize ttySize(const Tty *tty) {
    struct winsize size = {0};
    ioctl(tty->out, TIOCGWINSZ, &size);
    return (ScreenSize){sideOf(size.ws_col, DEFAULT_COLUMNS, MAX_COLUMNS),
                        sideOf(size.ws_row, DEFAULT_ROWS, MAX_ROWS)};
}

bool ttyMakeRaw(Tty *tty, bool quitSignal) {
    // A background job stops here, before it can mistake the shell's own modes for the usual ones.
    if (!tty->raw) {
        if (tcdrain(tty->in) != 0 || tcgetattr(tty->in, &tty->cooked) != 0) return false;
        tty->inFlags = fcntl(tty->in, F_GETFL);
        tty->outFlags = fcntl(tty->out, F_GETFL);
    }
    struct termios raw = tty->cooked;
    raw.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNCR | INLCR | ISTRIP | IXON);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | (quitSignal ? 0 : ISIG));
    raw.c_cc[VINTR] = raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (tcsetattr(tty->in, TCSANOW, &raw) != 0) return false;
    tty->raw = true;
    return true;
}

void ttyRestore(Tty *tty) {
    if (tty->raw) tcsetattr(tty->in, TCSANOW, &tty->cooked);
    tty->raw = false;
}

// O_NONBLOCK is shared with the shell and its other jobs, so it is set for one call at a time.
static size_t endTransfer(Tty *tty, int file, int flags, ssize_t moved) {
    if (moved == 0 || (moved < 0 && errno != EAGAIN && errno != EINTR)) tty->gone = true;
    fcntl(file, F_SETFL, flags);
    return moved > 0 ? (size_t)moved : 0;
}

size_t ttyRead(Tty *tty, uint8_t *bytes, size_t room) {
    fcntl(tty->in, F_SETFL, tty->inFlags | O_NONBLOCK);
    return endTransfer(tty, tty->in, tty->inFlags, read(tty->in, bytes, room));
}

size_t ttyWrite(Tty *tty, const char *bytes, size_t length) {
    if (length == 0) return 0;
    fcntl(tty->out, F_SETFL, tty->outFlags | O_NONBLOCK);
    return endTransfer(tty, tty->out, tty->outFlags, write(tty->out, bytes, length));
}

static bool waitFor(const Tty *tty, int file, short event, double until) {
    if (tty->gone || clockNow() >= until) return false;
    return clockPoll(&(struct pollfd){.fd = file, .events = event}, 1, until) != 0;
}

bool ttyWriteBy(Tty *tty, const char *bytes, size_t length, double until) {
    size_t written = ttyWrite(tty, bytes, length);
    while (written < length && waitFor(tty, tty->out, POLLOUT, until))
        written += ttyWrite(tty, bytes + written, length - written);
    return written == length;
}

void ttySkipToIdentity(Tty *tty, Decoder *decoder, int count, double until) {
    // A byte at a time: what is typed after the answer belongs to the shell.
    while (count > 0 && waitFor(tty, tty->in, POLLIN, until)) {
        uint8_t byte = 0;
        if (ttyRead(tty, &byte, 1) == 0) continue;
        Tokens tokens = decoderFeed(decoder, byte, 0);
        if (tokens.count > 0 && tokens.items[0].kind == TOKEN_IDENTITY) count--;
    }
}
