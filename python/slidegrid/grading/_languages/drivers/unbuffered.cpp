// Linked into a student's game, so that what it prints before a crash or a hang is not lost.
#include <stdio.h>

static const int unbuffered = setvbuf(stdout, NULL, _IONBF, 0);
