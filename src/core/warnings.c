#include "core/warnings.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/joints/joints.h"

enum { GRACE_TICKS = 60, FRESH_TICKS = 40 };

// Another link that is past the bound, and so most likely pulls against this one.
static const Link *rivalOf(const World *world, const Link *link) {
    for (const Link *other = world->links.items; other < world->links.items + world->links.count;
         other++) {
        JointRow rows[MAX_LINK_ROWS];
        for (int k = other == link ? 0 : linkRows(world, other, rows); k-- > 0;)
            if (linkMisfit(other, &rows[k]) > MOST_STRETCH) return other;
    }
    return NULL;
}

static void describeStretch(const World *world, const Link *link, int percent, char *text) {
    const Link *rival = rivalOf(world, link);
    snprintf(text, WARNING_TEXT_SIZE,
             "%s is %d%% %s at frame %" PRId64
             "%s%s%s; see that the joints can all be met, make the masses more alike, or raise the "
             "rate",
             link->name, percent, linkClass(link)->tensile ? "off its length" : "out of place",
             world->clock.frame + 1, rival ? ", and " : "", rival ? rival->name : "",
             rival ? " is off too" : "");
}

static bool isSpringy(const World *world, Id id) {
    const Link *link = worldLink(world, id);
    return link && link->stiffness > 0;
}

static void describe(const World *world, const Warning *warning, char *text) {
    const char *name = worldName(world, warning->body);
    int percent = (int)lesser(ceil(100 * warning->share), 9999);
    int64_t frame = world->clock.frame + 1;
    if (warning->kind == WARNING_OVERLAP)
        snprintf(text, WARNING_TEXT_SIZE,
                 "%s is %d%% of a half-width inside %s at frame %" PRId64
                 "; give it room, make the masses more alike, or raise the rate",
                 name, percent, worldName(world, warning->other), frame);
    else if (warning->kind == WARNING_STRETCH)
        describeStretch(world, worldLink(world, warning->body), percent, text);
    else if (warning->kind == WARNING_SQUEEZE)
        snprintf(text, WARNING_TEXT_SIZE,
                 "%s has lost %d%% of its volume at frame %" PRId64
                 "; give it room, or a smaller spacing",
                 name, percent, frame);
    else if (warning->kind == WARNING_TORRENT)
        snprintf(text, WARNING_TEXT_SIZE,
                 "%s is too fast to follow at frame %" PRId64
                 ", and is held back; give it a larger spacing, or raise the rate",
                 name, frame);
    else if (warning->kind == WARNING_GAIN)
        snprintf(text, WARNING_TEXT_SIZE,
                 "%s is too quick to follow at frame %" PRId64
                 ", and makes energy; %sraise the rate",
                 name, frame, isSpringy(world, warning->body) ? "give it less stiffness, or " : "");
    else if (warning->kind == WARNING_JAM)
        snprintf(text, WARNING_TEXT_SIZE,
                 "the motor of %s is jammed at frame %" PRId64
                 ", and nothing limits its force; give it a max-torque or a max-force",
                 name, frame);
    else
        snprintf(
            text, WARNING_TEXT_SIZE,
            "%s passes too close to another body at frame %" PRId64
            " for its orbit to keep its digits; give the bodies a larger radius, or raise the rate",
            name, frame);
}

// The exact solver finds no forces for such a motor, and leaves it to the crowd.
static Warning jamOf(const World *world) {
    for (size_t i = 0; world->substeps > 0 && i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (isinf(link->freedom.motor) || isfinite(link->freedom.maxEffort)) continue;
        JointRow rows[MAX_LINK_ROWS];
        for (int k = linkRows(world, link, rows); k-- > 0;)
            if (rows[k].speed != 0 && fabs(rows[k].rate) > fabs(rows[k].speed) / 4)
                return (Warning){WARNING_JAM, link->id, ID_NONE, 1};
    }
    return (Warning){.kind = WARNING_NONE};
}

void warningsEndTick(const Tick *tick) {
    Warnings *warnings = &tick->world->warnings;
    bool overlaps = tick->warning.kind == WARNING_OVERLAP;
    if (warnings->graceTicks > 0) warnings->graceTicks--;
    if (tick->parted && !warnings->overlapped) warnings->graceTicks = GRACE_TICKS;
    warnings->overlapped = overlaps;
    Warning warning = jamOf(tick->world);
    const Body *body = worldBody(tick->world, tick->warning.body);
    bool parting = overlaps && warnings->graceTicks > 0 && body && !body->asleep;
    if (warning.kind == WARNING_NONE && !parting) warning = tick->warning;
    if (warning.kind != WARNING_NONE) worldWarn(tick->world, warning);
}

void worldWarn(World *world, Warning warning) {
    Warnings *warnings = &world->warnings;
    describe(world, &warning, warnings->latest);
    warnings->latestFrame = world->clock.frame;
    if (!warnings->first[0]) memcpy(warnings->first, warnings->latest, sizeof warnings->first);
}

const char *worldFirstWarning(const World *world) {
    return world->warnings.first[0] ? world->warnings.first : NULL;
}

const char *worldFreshWarning(const World *world) {
    const Warnings *warnings = &world->warnings;
    bool fresh = warnings->latest[0] && world->clock.frame - warnings->latestFrame <= FRESH_TICKS;
    return fresh ? warnings->latest : NULL;
}
