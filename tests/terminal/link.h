// One direction of a line that is slow, long, or both.
#ifndef PLUMMET_TESTS_LINK_H
#define PLUMMET_TESTS_LINK_H

#include "core/list.h"

typedef struct LinkQuality {
    double delay; // one way, in seconds
    double baud;  // ten bits to a byte; 0 for no limit
} LinkQuality;

typedef struct Packet {
    double arrival;
    size_t length;
    char bytes[256];
} Packet;

typedef struct Link {
    LinkQuality quality;
    LIST(Packet) packets;
    double busyUntil;
} Link;

void linkSend(Link *link, const char *bytes, size_t length);
// INFINITY while it is empty.
double linkNextArrival(const Link *link);
// Writes what has arrived, as far as the file takes it.
void linkDeliver(Link *link, int file);

#endif
