// The system's OpenSSH server on loopback, with keys and a configuration of its own in the test's
// folder, behind a relay that slows each connection down.
#ifndef PLUMMET_TESTS_SSHD_H
#define PLUMMET_TESTS_SSHD_H

#include "wire.h"

// ssh, for a console or fixtureRun. The server is called "lab".
#define SSH "ssh -F ssh_config"

// `configuration` is more lines for sshd_config. Commands on the server have $PLUMMET too.
void sshdStart(WireQuality quality, const char *configuration);
// Cuts every relayed connection. One with no delay and no limit has no relay.
void sshdStop(void);

#endif
