#include "core/solve/crowd/web.h"

#include "core/formula/formula.h"
#include "core/solve/crowd/matrix.h"
#include "core/solve/sensors.h"

enum {
    FEWEST_LINKS = 3000, // fewer can always be factored, or relaxed one at a time
    // In one factoring, so that all those of a tick fit in its frame. A hinged net takes about 4,
    // one of rods 10 as it swings, and one that has ropes or is pressed 40.
    MOST_HINGED_PRODUCTS = 14000000,
    MOST_PRODUCTS = 7000000,
    MOST_TRIED_PRODUCTS = 2600000,
    FEW_CONTACTS = 8,
    COLORS = 32,
    WHOLE_LINK = MAX_LINK_ROWS, // as the feature of a memory, which holds a force along x and y
};

static bool isPlain(const World *world, const Link *link) {
    if (link->broken || link->strength > 0 || link->from == ID_NONE) return false;
    if (link->kind == LINK_ROPE && (link->route.count > 0 || link->route.wound)) return false;
    if (link->kind == LINK_ROD || link->kind == LINK_ROPE)
        return link->length > 0 && !liveFind(world, link->id, offsetof(Link, length));
    const Freedom *freedom = &link->freedom;
    return link->kind == LINK_HINGE && link->stiffness == 0 && isinf(freedom->min) &&
           isinf(freedom->max) && isinf(freedom->motor);
}

static bool isInNet(const Web *web, Id id) {
    Index mover = arenaIndex(web->slots->arena, id);
    if (mover == NO_INDEX) return false;
    uint32_t slot = slotOfMover(web->slots, mover);
    return slot < web->slots->count && web->colors.items[slot] != 0;
}

// Factors must answer each sweep over the contacts, so a net that is pressed can afford less. A web
// then stays one, or its joints would close with a jerk.
static bool isTooPressed(const Web *web, double products, double most) {
    const World *world = web->slots->arena->tick->world;
    if (products <= MOST_TRIED_PRODUCTS) return false;
    double contacts = 0;
    for (size_t i = 0; i < world->contacts.count; i++) {
        const ContactMemory *memory = &world->contacts.items[i];
        if (memory->b == ID_NONE && memory->feature == WHOLE_LINK) return true;
        contacts += memory->b != ID_NONE && (isInNet(web, memory->a) || isInNet(web, memory->b));
    }
    return products * (1 + contacts / FEW_CONTACTS) > most;
}

// Lists the links that it could take, and finds whether they are too dense to factor.
static bool findLinks(Web *web) {
    const Slots *slots = web->slots;
    const World *world = slots->arena->tick->world;
    if (!listResize(&web->colors, (size_t)slots->count)) return false;
    uint32_t *colors = memset(web->colors.items, 0, slots->count * sizeof(uint32_t));
    web->pattern.entries.count = 0;
    bool turns = false;
    size_t ropes = 0;
    for (uint32_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (!isPlain(world, link)) continue;
        uint32_t a = slotOfMover(slots, slotsIndexOf(slots, link->from));
        uint32_t b = slotOfMover(slots, slotsIndexOf(slots, link->to));
        if (a >= slots->count || b >= slots->count || (colors[a] | colors[b]) == UINT32_MAX)
            continue;
        uint32_t color = (uint32_t)__builtin_ctz(~(colors[a] | colors[b]));
        colors[a] |= 1U << color;
        colors[b] |= 1U << color;
        turns |= !vecIsZero(link->anchors[0]) || !vecIsZero(link->anchors[1]);
        ropes += link->kind == LINK_ROPE;
        if (!listPush(&web->links, (WebLink){i, {a, b}, color}) ||
            !sparseDeclare(&web->pattern, a, b))
            return false;
    }
    uint32_t most = ropes > web->links.count / 16 ? MOST_TRIED_PRODUCTS
                    : turns                       ? MOST_HINGED_PRODUCTS
                                                  : MOST_PRODUCTS;
    uint32_t perBlock = turns ? 27 : 8;
    if (!sparseAnalyse(&web->pattern, slots->count, most / perBlock)) return false;
    const Ordering *ordering = &web->pattern.ordering;
    if (!ordering->tooCostly && !isTooPressed(web, (double)(ordering->cost * perBlock), most))
        web->links.count = 0;
    return true;
}

// Each colour starts a batch.
static bool giveLanes(Web *web) {
    uint32_t next[COLORS + 1] = {0};
    for (size_t i = 0; i < web->links.count; i++)
        next[web->links.items[i].lane + 1]++;
    for (int color = 0; color < COLORS; color++)
        next[color + 1] = (next[color] + next[color + 1] + LANES - 1) / LANES * LANES;
    while (web->batches.count < next[COLORS] / LANES) {
        if (!alignedExtend(&web->batches)) return false;
        WebBatch *w = &web->batches.items[web->batches.count - 1];
        memset(w->arms, 0, sizeof *w - offsetof(WebBatch, arms));
        for (int lane = 0; lane < LANES; lane++)
            w->a[lane] = w->b[lane] = web->slots->count;
    }
    for (size_t i = 0; i < web->links.count; i++)
        web->links.items[i].lane = next[web->links.items[i].lane]++;
    return true;
}

static const Link *linkOf(const Web *web, const WebLink *held) {
    return &web->slots->arena->tick->world->links.items[held->link];
}

static void writeLane(const Web *web, const WebLink *held, Vec force) {
    const Slots *slots = web->slots;
    const Link *link = linkOf(web, held);
    WebBatch *w = &web->batches.items[held->lane / LANES];
    size_t lane = held->lane % LANES;
    double perLength = 1 / slots->scale.length;
    w->a[lane] = held->ends[0];
    w->b[lane] = held->ends[1];
    w->length[lane] = link->kind == LINK_HINGE ? 0 : toFloat(link->length * perLength);
    w->rope[lane] = link->kind == LINK_ROPE ? -1 : 0;
    w->anyRope |= link->kind == LINK_ROPE;
    w->force[0][lane] = toFloat(force.x);
    w->force[1][lane] = toFloat(force.y);
    for (int end = 0; end < 2; end++) {
        if (vecIsZero(link->anchors[end])) continue;
        w->arms[end][0][lane] = toFloat(link->anchors[end].x * perLength);
        w->arms[end][1][lane] = toFloat(link->anchors[end].y * perLength);
    }
}

bool webBegin(Web *web, const Slots *slots) {
    const World *world = slots->arena->tick->world;
    web->slots = slots;
    web->links.count = web->batches.count = web->widest = 0;
    if (world->links.count < FEWEST_LINKS || !vecIsZero(slots->arena->ring) ||
        slots->arena->tick->departures)
        return true;
    if (!findLinks(web) || !giveLanes(web)) return false;
    // Both lists are in the order of the links' ids.
    const ContactMemory *memories = world->contacts.items;
    for (size_t i = 0, next = 0; i < web->links.count; i++) {
        Id id = linkOf(web, &web->links.items[i])->id;
        while (next < world->contacts.count &&
               (memories[next].b != ID_NONE || memories[next].feature != WHOLE_LINK ||
                memories[next].a < id))
            next++;
        bool known = next < world->contacts.count && memories[next].a == id;
        Vec force = known ? (Vec){memories[next].normal, memories[next].tangent} : (Vec){0, 0};
        writeLane(web, &web->links.items[i], vecScale(force, 1 / slots->scale.force));
    }
    return true;
}

void webKeepForces(const Web *web, float kick) {
    for (size_t i = 0; i < web->batches.count; i++) {
        WebBatch *w = &web->batches.items[i];
        for (int axis = 0; axis < 2; axis++) {
            w->total[axis] += w->impulse[axis];
            if (kick > 0) w->force[axis] = w->impulse[axis] * (1 / kick);
        }
    }
}

bool webRemember(const Web *web) {
    for (size_t i = 0; i < web->links.count; i++) {
        const WebLink *held = &web->links.items[i];
        const Lanes *force = web->batches.items[held->lane / LANES].force;
        double unit = web->slots->scale.force;
        ContactMemory memory = {linkOf(web, held)->id, ID_NONE, WHOLE_LINK,
                                toFloat(force[0][held->lane % LANES] * unit),
                                toFloat(force[1][held->lane % LANES] * unit)};
        if (!listPush(&web->slots->arena->tick->world->contacts, memory)) return false;
    }
    return true;
}

void webSense(const Web *web) {
    const Slots *slots = web->slots;
    const Tick *tick = slots->arena->tick;
    for (size_t i = 0; tick->readings && i < web->links.count; i++) {
        const WebLink *held = &web->links.items[i];
        const Lanes *total = web->batches.items[held->lane / LANES].total;
        Vec force = vecScale((Vec){total[0][held->lane % LANES], total[1][held->lane % LANES]},
                             slots->scale.force * slots->scale.time / tick->end);
        JointRow rows[MAX_LINK_ROWS];
        for (int k = linkRows(tick->world, linkOf(web, held), rows); k-- > 0;)
            senseRow(slots->arena, linkOf(web, held)->id, k,
                     vecDot(force, rows[k].terms[1].linear));
    }
}

const Link *webWidestLink(const Web *web) {
    for (size_t i = 0; i < web->links.count; i++)
        if (web->links.items[i].lane == web->widest) return linkOf(web, &web->links.items[i]);
    return NULL;
}

void webFree(Web *web) {
    listFree(&web->links);
    alignedFree(&web->batches);
    listFree(&web->colors);
    sparseFree(&web->pattern);
}

size_t webBytes(const Web *web) {
    return listBytes(&web->links) + listBytes(&web->batches) + listBytes(&web->colors) +
           sparseBytes(&web->pattern);
}
