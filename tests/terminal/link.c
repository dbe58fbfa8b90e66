#include "link.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "term/clock.h"

void linkSend(Link *link, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        Packet packet = {.length = length - at};
        if (packet.length > sizeof packet.bytes) packet.length = sizeof packet.bytes;
        memcpy(packet.bytes, bytes + at, packet.length);
        at += packet.length;
        link->busyUntil = fmax(link->busyUntil, clockNow());
        if (link->quality.baud > 0)
            link->busyUntil += (double)packet.length * 10 / link->quality.baud;
        packet.arrival = link->busyUntil + link->quality.delay;
        if (!listPush(&link->packets, packet)) abort();
    }
}

double linkNextArrival(const Link *link) {
    return link->packets.count > 0 ? link->packets.items[0].arrival : INFINITY;
}

void linkDeliver(Link *link, int file) {
    while (linkNextArrival(link) <= clockNow()) {
        Packet *packet = &link->packets.items[0];
        ssize_t written = write(file, packet->bytes, packet->length);
        if (written < 0 && errno == EAGAIN) return;
        packet->length = written < 0 ? 0 : packet->length - (size_t)written;
        if (packet->length > 0)
            memmove(packet->bytes, packet->bytes + written, packet->length);
        else
            listRemove(&link->packets, 0);
    }
}
