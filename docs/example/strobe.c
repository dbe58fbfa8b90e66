// Draws a thrown ball as a strobe photograph in SVG, with nothing but libplummet's public API.
//
//     cc strobe.c $(pkg-config --cflags --libs plummet) -o strobe && ./strobe > throw.svg
#include <stdio.h>
#include <string.h>

#include <plummet/plummet.h>

static const char SCENE[] = "world units=m/s gravity=9.8\n"
                            "wall ramp x1=18 y1=0 x2=30 y2=6\n"
                            "ball a x=2 y=1 radius=0.4 speed=18 direction=65 color=orange\n";

static void drawShape(void *context, const PlummetShape *shape) {
    FILE *out = context;
    unsigned rgb = shape->rgb < 0 ? 0x808080 : (unsigned)shape->rgb;
    if (shape->kind == PLUMMET_BALL) {
        fprintf(out, "<circle cx='%g' cy='%g' r='%g' fill='#%06x'/>\n", shape->x, shape->y,
                shape->width / 2, rgb);
    } else if (shape->kind == PLUMMET_WALL) {
        fprintf(out, "<path d='M%g %g L%g %g' stroke='#%06x' stroke-width='0.1'/>\n", shape->x,
                shape->y, shape->x2, shape->y2, rgb);
    }
}

int main(void) {
    PlummetError error;
    PlummetRun *run = plummetLoad("throw", SCENE, strlen(SCENE), &error);
    double width = 0;
    double height = 0;
    bool fine = run && plummetRead(run, "world.width", &width, &error) &&
                plummetRead(run, "world.height", &height, &error);
    printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %g %g'>\n", width, height);
    for (int64_t frame = 0; fine && frame <= 120; frame += 2) {
        fine = plummetSeek(run, frame, &error);
        plummetDraw(run, drawShape, stdout);
    }
    puts("</svg>");
    if (!fine) fprintf(stderr, "%s\n", error.message);
    plummetFree(run);
    return fine ? 0 : 1;
}
