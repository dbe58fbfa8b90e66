#include "core/solve/crowd/roster.h"

#include "core/solve/crowd/beams.h"
#include "core/solve/crowd/gauges.h"

// NO_INDEX when memory runs out.
static Index nodeOf(Linkage *linkage, uint32_t slot) {
    Index *known = &linkage->nodes.items[slot];
    if (*known != NO_INDEX) return *known;
    NodePose pose = {.origin = slotsMover(linkage->slots, slot)->position, .turn = {1, 0}};
    if (!listPush(&linkage->poses, pose) ||
        !listPush(&linkage->system.nodes, (RowNode){.slot = slot}))
        return NO_INDEX;
    return *known = (Index)linkage->poses.count - 1;
}

// A body in two of a row's terms has one entry.
static bool addRow(Linkage *linkage, const CrowdLink *held, const JointRow *given) {
    const Slots *slots = linkage->slots;
    RowSystem *system = &linkage->system;
    CrowdRow row = {.first = (uint32_t)system->entries.count};
    for (int t = 0; t < given->termCount; t++) {
        uint32_t slot = gaugeSlotOf(slots, held, given, t);
        if (slot >= slots->count) continue;
        Index index = nodeOf(linkage, slot);
        if (index == NO_INDEX) return false;
        RowNode *node = &system->nodes.items[index];
        if (given->terms[t].angular != 0 || given->terms[t].reach != 0)
            node->perGyration = slots->traits.items[slot].perGyration;
        bool known = false;
        FOR_EACH_ENTRY(entry, system, &row) {
            known |= entry->node == index;
        }
        if (known) continue;
        if (!listPush(&system->entries, (RowEntry){.node = index})) return false;
        node->rows++;
        row.count++;
    }
    if (!listPush(&system->rows, row) || !listPush(&linkage->readings, (RowReading){.leverage = 1}))
        return false;
    gaugeStart(linkage, held, given, system->rows.count - 1);
    linkage->otherRows += !held->plain;
    linkage->rigidRows += !given->elastic;
    return true;
}

// `steady` where none of its keys follows a formula.
static bool addLink(Linkage *linkage, const Link *link, float time, bool steady) {
    const Slots *slots = linkage->slots;
    CrowdLink held = {.link = link,
                      .firstRow = (uint32_t)linkage->readings.count,
                      .plain = steady,
                      .brokenAt = INFINITY};
    held.endCount = (uint8_t)arenaLinkEnds(slots->arena, link, held.ends);
    bool crowded = false;
    for (int end = 0; end < held.endCount; end++) {
        const Mover *mover = &slots->arena->movers.items[held.ends[end]];
        crowded |= mover->slot < slots->count;
        held.plain &= mover->role == ROLE_STILL || (mover->role == ROLE_ACCURATE && mover->crowded);
    }
    if (!crowded) return true;
    JointRow rows[MAX_LINK_ROWS];
    for (int i = gaugeAsk(linkage, &held, time, rows); i-- > 0;) {
        if (!arenaRowActs(slots->arena, &rows[i], held.ends)) continue;
        held.acting |= (uint16_t)(1U << i);
        held.plain &= rows[i].form != FORM_ANY;
    }
    for (unsigned acting = held.acting; acting != 0; acting &= acting - 1)
        if (!addRow(linkage, &held, &rows[__builtin_ctz(acting)])) return false;
    linkage->breakable |= link->strength > 0;
    return held.acting == 0 || listPush(&linkage->links, held);
}

static bool readyNodes(Linkage *linkage) {
    size_t count = linkage->slots->count;
    if (linkage->nodes.count == count) return true;
    if (!listResize(&linkage->nodes, count)) return false;
    for (size_t slot = 0; slot < count; slot++)
        linkage->nodes.items[slot] = NO_INDEX;
    return true;
}

bool linkageAdd(Linkage *linkage, const Link *link, float time) {
    return readyNodes(linkage) && addLink(linkage, link, time, true);
}

bool linkageComplete(Linkage *linkage, float time) {
    if (linkage->links.count == 0) return true;
    uint64_t mostCost = linkage->rigidRows > 0 ? MOST_FACTOR_COST : MOST_SPRING_FACTOR_COST;
    if (!rowsAnalyse(&linkage->system, mostCost)) return false;
    linkageWeigh(linkage);
    linkageRead(linkage, time);
    return beamsFind(linkage);
}

// Both lists are in the order of the links' ids.
static void recallForces(Linkage *linkage) {
    const World *world = linkage->slots->arena->tick->world;
    size_t next = 0;
    RowReading *reading = linkage->readings.items;
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdLink *held = &linkage->links.items[i];
        for (unsigned acting = held->acting; acting != 0; acting &= acting - 1, reading++) {
            for (; next < world->contacts.count; next++) {
                const ContactMemory *memory = &world->contacts.items[next];
                if (memory->b != ID_NONE || memory->a < held->link->id) continue;
                if (memory->a > held->link->id || (int)memory->feature > __builtin_ctz(acting))
                    break;
                reading->force = memory->normal / linkage->slots->scale.force;
            }
        }
    }
}

bool linkageBegin(Linkage *linkage, Slots *slots) {
    const World *world = slots->arena->tick->world;
    RowSystem *system = &linkage->system;
    linkage->slots = slots;
    linkage->links.count = linkage->readings.count = linkage->otherRows = linkage->rigidRows = 0;
    linkage->poses.count = linkage->nodes.count = linkage->welds.count = 0;
    linkage->falseWork = linkage->motorWork = 0;
    linkage->motorised = linkage->breakable = linkage->remasked = false;
    linkage->stretch = linkage->pace = linkage->whirl = 0;
    system->nodes.count = system->entries.count = system->rows.count = 0;
    system->velocities = slots->velocities.items;
    system->idle = system->direct = true;
    system->eased = system->touched = system->pressed = false;
    system->work = 0;
    if (!webBegin(&linkage->web, slots)) return false;
    slots->webbed = linkage->web.links.count > 0;
    if (world->links.count == 0) return true;
    if (!readyNodes(linkage)) return false;
    size_t live = 0;
    size_t webbed = 0;
    for (size_t i = 0; i < world->links.count; i++) {
        if (webbed < linkage->web.links.count && linkage->web.links.items[webbed].link == i) {
            webbed++;
            continue;
        }
        const Link *link = &world->links.items[i];
        while (live < world->lives.count && world->lives.items[live].owner < link->id)
            live++;
        bool steady = live == world->lives.count || world->lives.items[live].owner != link->id;
        if (!addLink(linkage, link, 0, steady)) return false;
    }
    recallForces(linkage);
    return linkageComplete(linkage, 0);
}
