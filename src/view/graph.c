// The graph panel: quantities of the recent past, against time or against another.
#include <stdio.h>

#include "view/numbers.h"
#include "view/palette.h"
#include "view/panel.h"
#include "view/plot.h"
#include "view/runs.h"

enum { GRAPH_FRAMES = 600, LEAST_FRAMES = 20, MAX_CURVES = COLORS_IN_TURN };

#define SECONDS_PER_COLUMN 0.2 // of play

typedef struct Caption {
    char text[sizeof(QuantityName) + 64];
} Caption;

typedef struct Graph {
    Timeline *timeline;
    QuantityName across;
    size_t frames;
    Sample samples[GRAPH_FRAMES];
    Vec points[MAX_CURVES + 1][GRAPH_FRAMES]; // the last is for working out a difference
    Caption captions[MAX_CURVES];
    Curve curves[MAX_CURVES];
    size_t count;
} Graph;

static Caption captionOf(const Stage *stage, const char *name) {
    Quantity quantity;
    const char *unit =
        quantityFind(stage, name, &quantity, NULL) ? quantityUnit(stage, quantity) : "";
    Caption caption;
    snprintf(caption.text, sizeof caption.text, unit[0] ? "%s (%s)" : "%s%s", name, unit);
    return caption;
}

static bool sample(Graph *graph, RunKind run, const char *name, Vec *points, Error *error) {
    if (!timelineSeries(graph->timeline, run, graph->across.text, graph->frames, graph->samples,
                        error)) {
        return false;
    }
    for (size_t i = 0; i < graph->frames; i++) {
        points[i].x = graph->samples[i].value;
    }
    if (!timelineSeries(graph->timeline, run, name, graph->frames, graph->samples, error))
        return false;
    for (size_t i = 0; i < graph->frames; i++) {
        points[i].y = graph->samples[i].value;
    }
    return true;
}

static bool isTaken(const Graph *graph, Color color) {
    for (size_t i = 0; i < graph->count; i++) {
        if (graph->curves[i].color == color) return true;
    }
    return false;
}

// A body's curve has its colour, unless an earlier curve took that.
static Color colorFor(const Graph *graph, const char *name) {
    const Stage *stage = timelineStage(graph->timeline);
    Quantity quantity;
    bool found = quantityFind(stage, name, &quantity, NULL);
    const Body *body = found ? worldBody(&stage->world, quantity.thing.id) : NULL;
    Color color = body ? paletteOfBody(body) : paletteInTurn(0);
    for (size_t turn = 0; isTaken(graph, color); turn++) {
        color = paletteInTurn(turn);
    }
    return color;
}

static bool addCurve(Graph *graph, RunKind run, const char *name, bool difference, Error *error) {
    if (graph->count == MAX_CURVES) return true;
    Vec *points = graph->points[graph->count];
    Vec *own = graph->points[MAX_CURVES];
    if (!sample(graph, run, name, points, error)) return false;
    if (difference && !sample(graph, RUN_MAIN, name, own, error)) return false;
    for (size_t i = 0; difference && i < graph->frames; i++) {
        points[i] = (Vec){own[i].x, withoutNoise(points[i].y - own[i].y, fabs(own[i].y))};
    }
    Caption *caption = &graph->captions[graph->count];
    *caption = captionOf(timelineStage(graph->timeline), name);
    graph->curves[graph->count] =
        (Curve){run == RUN_MAIN || difference ? caption->text : RUN_WORDS[run], points,
                graph->frames, colorFor(graph, name)};
    graph->count++;
    return true;
}

// `compared` is the run whose difference from the main one is wanted, or RUN_MAIN for all runs.
static bool addCurves(Graph *graph, const Runs *runs, RunKind compared, const Look *look,
                      Error *error) {
    const World *world = timelineWorld(graph->timeline);
    QuantityName name;
    for (const char *list = look->graph; nextQuantity(&list, look, world, &name);) {
        for (RunKind run = RUN_MAIN; run < RUN_KIND_COUNT; run++) {
            bool wanted = compared == RUN_MAIN ? runs->stages[run] != NULL : run == compared;
            if (wanted && !addCurve(graph, run, name.text, compared != RUN_MAIN, error))
                return false;
        }
    }
    return true;
}

static void drawCurves(Grid *grid, Rect area, const Graph *graph, const Look *look) {
    const Stage *stage = timelineStage(graph->timeline);
    Caption across = captionOf(stage, graph->across.text);
    Plot plot = {.across = across.text,
                 .curves = graph->curves,
                 .curveCount = graph->count,
                 .glyphs = look->glyphs,
                 .cursor = true};
    if (namesMatch(graph->across.text, "time")) {
        plot.leastAcross = LEAST_FRAMES / stage->world.settings.rate;
        plot.scrolls = (int64_t)graph->frames <= stage->world.clock.frame;
    }
    plotDraw(grid, area, &plot);
}

// Against time, no more than leaves each swing some columns.
static size_t framesShown(const World *world, const Look *look, Rect area) {
    double played =
        area.columns * SECONDS_PER_COLUMN * world->settings.playback * world->settings.rate;
    double frames =
        look->against[0] ? GRAPH_FRAMES : clamped(played, 4 * area.columns, GRAPH_FRAMES);
    return (size_t)lesser((double)world->clock.frame + 1, frames);
}

bool graphDraw(Grid *grid, Rect area, Timeline *timeline, const Look *look, Error *error) {
    static const char *const TITLES[RUN_KIND_COUNT] = {"Graph", "Graph: fork minus this run",
                                                       "Graph: ghost minus this run"};
    Runs runs;
    if (!runsFind(&runs, timeline, look, error)) return false;
    RunKind compared = RUN_MAIN;
    if (look->difference && runs.stages[RUN_GHOST]) compared = RUN_GHOST;
    if (look->difference && runs.stages[RUN_FORK]) compared = RUN_FORK;
    area = panelHeading(grid, area, look, TITLES[compared]);

    Graph *graph = malloc(sizeof *graph);
    if (!graph) return errorOutOfMemory(error);
    graph->timeline = timeline;
    graph->frames = framesShown(timelineWorld(timeline), look, area);
    graph->count = 0;
    const char *against = look->against[0] ? look->against : "time";
    graph->across = (QuantityName){"time"};
    nextQuantity(&against, look, timelineWorld(timeline), &graph->across);
    bool sampled = addCurves(graph, &runs, compared, look, error);
    if (sampled) drawCurves(grid, area, graph, look);
    free(graph);
    if (sampled) return true;
    if (error->kind == ERROR_MEMORY) return false;
    gridParagraphs(grid, area, 0, PLAIN, error->message);
    return true;
}
