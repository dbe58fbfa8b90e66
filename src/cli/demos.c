// `list` and `show`.
#include "scene/demos.h"

#include "cli/commands.h"
#include "cli/load.h"
#include "cli/output.h"

Status commandList(const Arguments *arguments, Error *error) {
    (void)arguments;
    int width = 0;
    for (size_t i = 0; i < DEMO_COUNT; i++)
        if (stringWidth(DEMOS[i].name) > width) width = stringWidth(DEMOS[i].name);

    Text text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < DEMO_COUNT; i++) {
        Scene scene;
        ok = loadScene(DEMOS[i].name, NULL, &scene, error);
        if (!ok) break;
        textPrintf(&text, "%-*s  %s\n", width, DEMOS[i].name, textString(&scene.title));
        sceneFree(&scene);
    }
    return statusOf(outputFinish(&text, ok, error));
}

Status commandShow(const Arguments *arguments, Error *error) {
    const char *name = arguments->operands.items[0];
    const Demo *demo = demoFind(name);
    if (!demo) return statusOf(errorUnknown(error, "demo", name, nearestDemo(name)));
    Text text = {0};
    textAddBytes(&text, demo->text, demo->length);
    return statusOf(outputFinish(&text, true, error));
}
