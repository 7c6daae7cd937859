// A DLL for Wine that passes each call on to one of NVIDIA's Linux libraries. `build` names the library in LIBRARIES,
// and lists its functions in functions.h. All take at most twelve integers or pointers, and return one.
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define WINDOWS_CALL __attribute__((ms_abi))
#define PARAMETERS Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l

typedef uint64_t Word;
typedef Word (*Function)(PARAMETERS);

enum { not_found = 500 };  // The driver's code for it.

static void* library;

// Without the Linux library, this one fails to load too.
WINDOWS_CALL int DllMain(void* self, unsigned reason, void* reserved) {
  static const char* const names[] = {LIBRARIES};
  for (size_t at = 0; at < sizeof names / sizeof *names && !library; ++at) library = dlopen(names[at], RTLD_NOW);
  return library != NULL;
}

struct Callback {
  int(WINDOWS_CALL* function)(void*, void*);
  void* payload;
};

static int call_back(void* payload, void* reserved) {
  const struct Callback* callback = payload;
  return callback->function(callback->payload, reserved);
}

// The library would call the program's function by Linux's convention. The record is never freed.
static void translate_callback(Word* function, Word* payload) {
  struct Callback* callback = malloc(sizeof *callback);
  *callback = (struct Callback){(void*)*function, (void*)*payload};
  *function = (Word)call_back;
  *payload = (Word)callback;
}

#define FORWARD(name)                                                           \
  WINDOWS_CALL Word forward_##name(PARAMETERS) {                                \
    static _Atomic(Function) function;                                          \
    if (!function) function = (Function)dlsym(library, #name);                  \
    if (strcmp(#name, "nvrtcSetFlowCallback") == 0) translate_callback(&b, &c); \
    return function ? function(a, b, c, d, e, f, g, h, i, j, k, l) : not_found; \
  }

#include "functions.h"
