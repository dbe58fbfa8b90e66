#include "export/table.h"

#include "export/escape.h"

const char *const TABLE_FORMAT_WORDS[] = {"csv", "jsonl", NULL};

void textAddLabel(Text *text, const char *name, const char *unit) {
    textAdd(text, name);
    if (unit[0]) textPrintf(text, " (%s)", unit);
}

void tableColumn(Table *table, const char *name, const char *unit) {
    bool first = table->keys.count == 0;
    textCut(&table->scratch, 0);
    textAddLabel(&table->scratch, name, table->units ? unit : "");

    Text key = {0};
    if (table->format == TABLE_CSV) {
        textAdd(&key, first ? "" : ",");
        textAdd(&table->text, textString(&key));
        escapeCsv(&table->text, textString(&table->scratch));
    } else {
        textAdd(&key, first ? "{" : ",");
        escapeJson(&key, textString(&table->scratch));
        textAdd(&key, ":");
    }
    if (table->scratch.failed || key.failed || !listPush(&table->keys, key)) {
        table->text.failed = true;
        textFree(&key);
    }
}

void tableEndHeader(Table *table) {
    if (table->format == TABLE_CSV) textAdd(&table->text, "\n");
}

static void beginValue(Table *table) {
    if (!table->text.failed) textAdd(&table->text, textString(&table->keys.items[table->column]));
}

static void endValue(Table *table) {
    if (++table->column < table->keys.count) return;
    table->column = 0;
    textAdd(&table->text, table->format == TABLE_CSV ? "\n" : "}\n");
}

static void addLiteral(Table *table, const char *literal) {
    beginValue(table);
    textAdd(&table->text, literal);
    endValue(table);
}

void tableBlank(Table *table) {
    addLiteral(table, table->format == TABLE_CSV ? "" : "null");
}

void tableNumber(Table *table, double value) {
    if (isfinite(value))
        addLiteral(table, numberExact(value).text);
    else
        tableBlank(table);
}

void tableWords(Table *table, const char *words) {
    beginValue(table);
    (table->format == TABLE_CSV ? escapeCsv : escapeJson)(&table->text, words);
    endValue(table);
}

void tableQuantity(Table *table, const Stage *stage, Quantity quantity) {
    ValueKind kind = quantity.property->kind;
    if (kind == VALUE_NUMBER || kind == VALUE_WHOLE) {
        tableNumber(table, quantityValue(stage, quantity));
        return;
    }
    textCut(&table->scratch, 0);
    quantityWrite(stage, quantity, 0, &table->scratch);
    table->text.failed |= table->scratch.failed;
    tableWords(table, textString(&table->scratch));
}

void tableFree(Table *table) {
    for (size_t i = 0; i < table->keys.count; i++)
        textFree(&table->keys.items[i]);
    listFree(&table->keys);
    textFree(&table->text);
    textFree(&table->scratch);
}
