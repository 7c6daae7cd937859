// An ffmpeg.exe for Wine that runs Linux's ffmpeg. It passes its input on, and turns "file:Z:\a\b" into "file:/a/b".
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <windows.h>

// In place. A path ends with its line.
static void translate_paths(char* text) {
  for (char* at = text; (at = strstr(at, "file:"));) {
    at += strlen("file:");
    if (strncmp(at, "Z:", 2) == 0) memmove(at, at + 2, strlen(at + 2) + 1);
    for (; *at != 0 && *at != '\n'; ++at) {
      if (*at == '\\' && strncmp(at - 1, "'\\''", 4) != 0) *at = '/';  // That is how a list of clips quotes a quote.
    }
  }
}

static void pass_on(FILE* from, DWORD stream) {
  char block[4096];
  DWORD sent;
  rewind(from);
  for (size_t count; (count = fread(block, 1, sizeof block, from)) > 0;) {
    WriteFile(GetStdHandle(stream), block, count, &sent, NULL);
  }
}

int wmain(int count, WCHAR** wide) {
  static char block[1 << 20], words[256][4096];
  char* arguments[257] = {0};
  int reads_list = 0, ends[2], status = 1;
  for (int at = 0; at < count && at < 256; ++at) {
    WideCharToMultiByte(CP_UTF8, 0, wide[at], -1, arguments[at] = words[at], sizeof words[at], NULL, NULL);
    translate_paths(words[at]);
    reads_list |= strcmp(words[at], "concat") == 0;
  }
  FILE *output = tmpfile(), *errors = tmpfile();
  if (!output || !errors || pipe(ends) != 0) return 1;
  signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[0], STDIN_FILENO), dup2(fileno(output), STDOUT_FILENO), dup2(fileno(errors), STDERR_FILENO);
    close(ends[1]);
    execv(FFMPEG, arguments);
    _exit(1);
  }
  close(ends[0]);
  // A list of clips is translated whole.
  size_t held = 0;
  for (DWORD got; ReadFile(GetStdHandle(STD_INPUT_HANDLE), block + held, sizeof block - held - 1, &got, NULL) && got;) {
    if (reads_list) {
      held += got;
    } else if (write(ends[1], block, got) < 0) {
      break;
    }
  }
  block[held] = 0;
  translate_paths(block);
  dprintf(ends[1], "%s", block);
  close(ends[1]);
  waitpid(child, &status, 0);
  pass_on(output, STD_OUTPUT_HANDLE);
  pass_on(errors, STD_ERROR_HANDLE);
  return status != 0;
}
