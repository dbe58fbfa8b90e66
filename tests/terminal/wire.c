#include "wire.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "term/clock.h"

void wireSend(Wire *wire, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        Packet packet = {.length = length - at};
        if (packet.length > sizeof packet.bytes) packet.length = sizeof packet.bytes;
        memcpy(packet.bytes, bytes + at, packet.length);
        at += packet.length;
        wire->busyUntil = fmax(wire->busyUntil, clockNow());
        if (wire->quality.baud > 0)
            wire->busyUntil += (double)packet.length * 10 / wire->quality.baud;
        packet.arrival = wire->busyUntil + wire->quality.delay;
        if (!listPush(&wire->packets, packet)) abort();
    }
}

double wireNextArrival(const Wire *wire) {
    return wire->packets.count > 0 ? wire->packets.items[0].arrival : INFINITY;
}

void wireDeliver(Wire *wire, int file) {
    while (wireNextArrival(wire) <= clockNow()) {
        Packet *packet = &wire->packets.items[0];
        ssize_t written = write(file, packet->bytes, packet->length);
        if (written < 0 && errno == EAGAIN) return;
        packet->length = written < 0 ? 0 : packet->length - (size_t)written;
        if (packet->length > 0)
            memmove(packet->bytes, packet->bytes + written, packet->length);
        else
            listRemove(&wire->packets, 0);
    }
}
