#include "sshd.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <math.h>
#include <netinet/tcp.h>
#include <pwd.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

static pid_t relay;
static int lifeline = -1; // the relay's processes end when this closes, however the test ends

static _Noreturn void carry(const int ends[2], WireQuality quality, int life) {
    Wire wires[2] = {{.quality = quality}, {.quality = quality}};
    struct pollfd files[] = {{ends[0], POLLIN, 0}, {ends[1], POLLIN, 0}, {life, POLLIN, 0}};
    for (;;) {
        // poll() counts in milliseconds, so the last one is spent awake.
        clockPoll(files, 3, fmin(wireNextArrival(&wires[0]), wireNextArrival(&wires[1])) - 0.001);
        if (files[2].revents) _exit(0);
        for (int i = 0; i < 2; i++) {
            char bytes[1 << 14];
            ssize_t count = files[i].revents ? read(ends[i], bytes, sizeof bytes) : 0;
            if (count > 0) wireSend(&wires[i], bytes, (size_t)count);
            if (count <= 0 && files[i].revents) files[i].fd = -1;
            wireDeliver(&wires[i], ends[1 - i]);
            if (files[i].fd < 0 && wires[i].packets.count == 0) _exit(0);
        }
    }
}

// As inetd would, so that there is no second port to find and no daemon to leave behind.
static _Noreturn void becomeServer(int socket) {
    dup2(socket, STDIN_FILENO);
    dup2(socket, STDOUT_FILENO);
    fixtureExecute("exec /usr/sbin/sshd -i -e -f sshd_config 2>>sshd.log");
}

static _Noreturn void serve(int client, WireQuality quality, int life) {
    signal(SIGCHLD, SIG_DFL);
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (quality.delay == 0 && quality.baud == 0) becomeServer(client);
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) _exit(1);
    if (fork() == 0) {
        close(pair[0]);
        close(client);
        becomeServer(pair[1]);
    }
    close(pair[1]);
    carry((int[]){client, pair[0]}, quality, life);
}

static _Noreturn void acceptAll(int listener, WireQuality quality, int life) {
    signal(SIGCHLD, SIG_IGN);
    struct pollfd files[] = {{listener, POLLIN, 0}, {life, POLLIN, 0}};
    while (clockPoll(files, 2, INFINITY) > 0 && !files[1].revents) {
        int client = accept(listener, NULL, NULL);
        if (client >= 0 && fork() == 0) serve(client, quality, life);
        close(client);
    }
    _exit(0);
}

static void configure(int port, const char *configuration) {
    const char *complaint = fixtureRun(
        "set -e; for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done\n"
        "echo \"lab $(cat host.pub)\" >known_hosts\n"
        "cat >sshd_config <<END\n"
        "HostKey $HOME/host\nAuthorizedKeysFile $HOME/user.pub\nStrictModes no\nUsePAM no\n"
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\nPrintMotd no\nPrintLastLog "
        "no\n"
        "SetEnv HOME=$HOME \"PLUMMET=$PLUMMET\"\n%s\nEND\n"
        "cat >ssh_config <<END\n"
        "HostName 127.0.0.1\nPort %d\nHostKeyAlias lab\nUserKnownHostsFile $HOME/known_hosts\n"
        "IdentityFile $HOME/user\nIdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\n"
        "KexAlgorithms curve25519-sha256\nEND\n"
        "/usr/sbin/sshd -t -f sshd_config",
        configuration, port);
    if (fixtureLastStatus() != 0) fail_msg("%s", complaint);
}

// sshd gives a terminal to the group `tty`. Without root it can only do so where the system has
// done it already, which some containers do not.
static bool canLogIn(void) {
    const struct passwd *user = getpwuid(getuid());
    if (!user || strstr(user->pw_shell, "nologin") || strstr(user->pw_shell, "false")) return false;
    const struct group *terminals = getgrnam("tty");
    if (getuid() == 0 || !terminals) return true;
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    struct stat device;
    bool given = stat(ptsname(master), &device) == 0 && device.st_gid == terminals->gr_gid;
    close(master);
    return given;
}

void sshdStart(WireQuality quality, const char *configuration) {
    if (!canLogIn()) {
        print_message("# sshd cannot give this user a terminal here; run the test as root\n");
        skip();
    }
    if (getuid() == 0)
        mkdir("/run/sshd", 0755); // root's sshd needs it, and only its service makes it

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(listener, 128), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    configure(ntohs(address.sin_port), configuration);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    lifeline = ends[1];
    fcntl(lifeline, F_SETFD, FD_CLOEXEC);
    relay = fork();
    assert_true(relay >= 0);
    if (relay == 0) {
        close(lifeline);
        acceptAll(listener, quality, ends[0]);
    }
    close(ends[0]);
    close(listener);
}

void sshdStop(void) {
    if (lifeline < 0) return;
    close(lifeline);
    lifeline = -1;
    waitpid(relay, NULL, 0);
}
