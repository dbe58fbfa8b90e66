#include "core/solve/crowd/beams.h"

// The usual weight is enough for a beam of so many welds.
enum { SHORT_BEAM = 16 };

// A longer one's grows as the square of its length, in this many welds.
static const double STIFF_LENGTH = 4;

// The link's row that keeps an angle between its bodies, or NULL.
static const CrowdRow *weldingRow(const Linkage *linkage, const CrowdLink *held) {
    size_t at = held->firstRow;
    for (unsigned acting = held->acting; acting != 0; acting &= acting - 1, at++) {
        const CrowdRow *row = &linkage->system.rows.items[at];
        const RowReading *reading = &linkage->readings.items[at];
        if (row->count == 0 || reading->elastic || reading->driven) continue;
        const double *along = linkage->system.entries.items[row->first].along.at;
        if (along[0] == 0 && along[1] == 0 && reading->lower < 0 && reading->upper > 0) return row;
    }
    return NULL;
}

static Beam *beamOf(const Linkage *linkage, uint32_t entry) {
    Beam *beams = linkage->beams.items;
    uint32_t node = linkage->system.entries.items[entry].node;
    while (beams[node].parent != node)
        node = beams[node].parent = beams[beams[node].parent].parent;
    return &beams[node];
}

static void addWeld(const Linkage *linkage, const CrowdRow *row) {
    Beam *beam = beamOf(linkage, row->first);
    Beam *other = beamOf(linkage, row->first + row->count - 1);
    beam->welds++;
    if (other == beam) return;
    other->parent = beam->parent;
    beam->welds += other->welds;
    beam->low = (Vec){lesser(beam->low.x, other->low.x), lesser(beam->low.y, other->low.y)};
    beam->high = (Vec){greater(beam->high.x, other->high.x), greater(beam->high.y, other->high.y)};
}

// A line counts by its welds. A slab shares its load among many, and counts as one.
static double leverageOf(const Beam *beam, double size) {
    if (beam->welds <= SHORT_BEAM) return 1;
    Vec span = vecSub(beam->high, beam->low);
    double welds = beam->welds;
    double slender = lesser(welds, vecDot(span, span) / (size * size * welds));
    return greater(slender * slender / (STIFF_LENGTH * STIFF_LENGTH), 1);
}

bool beamsFind(Linkage *linkage) {
    const CrowdLink *links = linkage->links.items;
    if (linkage->system.matrix.width <= TURN || linkage->links.count <= SHORT_BEAM) return true;
    if (!listResize(&linkage->beams, linkage->poses.count)) return false;
    for (uint32_t i = 0; i < linkage->poses.count; i++) {
        Vec place = linkage->poses.items[i].origin;
        linkage->beams.items[i] = (Beam){place, place, i, 0};
    }
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdRow *row = weldingRow(linkage, &links[i]);
        if (row) addWeld(linkage, row);
    }
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdRow *row = weldingRow(linkage, &links[i]);
        if (!row) continue;
        RowReading *readings = &linkage->readings.items[links[i].firstRow];
        double leverage =
            leverageOf(beamOf(linkage, row->first), readings->size * linkage->slots->scale.length);
        for (int k = __builtin_popcount(links[i].acting); k-- > 0;)
            readings[k].leverage = leverage;
    }
    return true;
}
