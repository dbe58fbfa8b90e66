CFLAGS ?= -O2 -g
BUILD ?= build
REQUIRED_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off -fno-math-errno -Iinclude -Isrc \
	-Wall -Wextra -Wconversion

OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/*/*.c))

all: $(OBJECTS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
