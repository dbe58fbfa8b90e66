#include "core/solve/crowd/linkage.h"

void linkageWeigh(Linkage *linkage) {
    const SlotVelocity *velocities = linkage->slots->velocities.items;
    linkage->totalMass = 0;
    for (uint32_t slot = 0; linkage->links.count > 0 && slot < linkage->slots->count; slot++)
        linkage->totalMass += 1 / greater(velocities[slot].inverseMass, 1e-30);
    for (size_t i = 0; i < linkage->system.nodes.count; i++) {
        RowNode *node = &linkage->system.nodes.items[i];
        node->inverseMass = greater(velocities[node->slot].inverseMass, 1e-30);
        node->mass = 1 / node->inverseMass;
    }
}

double linkageEnergy(const Linkage *linkage) {
    double twice = 0;
    for (size_t i = 0; i < linkage->readings.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        twice += reading->stiffness * reading->error * reading->error;
    }
    return twice / 2 * linkage->slots->scale.force * linkage->slots->scale.length;
}

bool linkageRemember(const Linkage *linkage) {
    World *world = linkage->slots->arena->tick->world;
    const RowReading *reading = linkage->readings.items;
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdLink *held = &linkage->links.items[i];
        for (unsigned acting = held->acting; acting != 0; acting &= acting - 1, reading++) {
            ContactMemory memory = {held->link->id, ID_NONE, (uint32_t)__builtin_ctz(acting),
                                    toFloat(reading->force * linkage->slots->scale.force), 0};
            if (!reading->elastic && held->link->id != ID_NONE &&
                !listPush(&world->contacts, memory))
                return false;
        }
    }
    return webRemember(&linkage->web);
}

void linkageFree(Linkage *linkage) {
    listFree(&linkage->links);
    listFree(&linkage->readings);
    listFree(&linkage->poses);
    listFree(&linkage->beams);
    listFree(&linkage->nodes);
    listFree(&linkage->welds);
    webFree(&linkage->web);
    rowsFree(&linkage->system);
}

size_t linkageBytes(const Linkage *linkage) {
    return listBytes(&linkage->links) + listBytes(&linkage->readings) + listBytes(&linkage->poses) +
           listBytes(&linkage->nodes) + listBytes(&linkage->welds) + rowsBytes(&linkage->system) +
           listBytes(&linkage->beams) + webBytes(&linkage->web);
}
