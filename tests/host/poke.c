/* poke TITLE ACTION...: does to a visible window, whose title starts with TITLE, what a user would. Fails if there is
 * none. A window with no title goes by its class. Numbers may be decimal or 0x hexadecimal.
 *
 *   place               prints the client area: x y width height
 *   title               prints the title
 *   in_menu             prints 1 while a menu is open, else 0
 *   in_move             the same, while it is being moved or sized
 *   cursor              prints 1 while the pointer has a shape, else 0
 *   post MESSAGE W L    posts a message
 *   size WIDTH HEIGHT   resizes the client area
 *   drop PATHS          drops files, which | separates */
#include <windows.h>

#include <shlobj.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static HWND find_window(const wchar_t *start) {
    wchar_t title[512];
    for (HWND each = GetTopWindow(NULL); each; each = GetWindow(each, GW_HWNDNEXT))
        if (IsWindowVisible(each) &&
            (GetWindowTextW(each, title, ARRAYSIZE(title)) || GetClassNameW(each, title, ARRAYSIZE(title))) &&
            !wcsncmp(title, start, wcslen(start)))
            return each;
    return NULL;
}

static int number(const wchar_t *text) { return (int)wcstoll(text, NULL, 0); }

static void resize(HWND window, int width, int height) {
    RECT outer, inner;
    GetWindowRect(window, &outer);
    GetClientRect(window, &inner);
    SetWindowPos(window, NULL, 0, 0, width + outer.right - outer.left - inner.right,
                 height + outer.bottom - outer.top - inner.bottom, SWP_NOMOVE | SWP_NOZORDER);
}

/* Wine does not carry a drop between processes, so the list is written into the receiver. */
static void drop(HWND window, wchar_t *paths) {
    struct {
        DROPFILES head;
        wchar_t paths[4096];
    } list = {{.pFiles = sizeof(DROPFILES), .fWide = TRUE}, L""};
    wchar_t *end = list.paths, *rest = NULL;
    for (wchar_t *path = wcstok_s(paths, L"|", &rest); path; path = wcstok_s(NULL, L"|", &rest))
        end += GetFullPathNameW(path, (DWORD)(list.paths + ARRAYSIZE(list.paths) - end - 1), end, NULL) + 1;
    DWORD id = 0;
    GetWindowThreadProcessId(window, &id);
    HANDLE process = OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_WRITE, FALSE, id);
    void *copy = VirtualAllocEx(process, NULL, sizeof list, MEM_COMMIT, PAGE_READWRITE);
    WriteProcessMemory(process, copy, &list, sizeof list, NULL);
    PostMessageW(window, WM_DROPFILES, (WPARAM)copy, 0);
}

/* Returns the number of words used, or 0. */
static int act(HWND window, wchar_t **words, int count) {
    if (!wcscmp(*words, L"place")) {
        RECT client;
        POINT corner = {0, 0};
        GetClientRect(window, &client);
        ClientToScreen(window, &corner);
        return printf("%ld %ld %ld %ld\n", corner.x, corner.y, client.right, client.bottom), 1;
    }
    if (!wcscmp(*words, L"title")) {
        wchar_t title[512];
        char bytes[2048];
        GetWindowTextW(window, title, ARRAYSIZE(title));
        WideCharToMultiByte(CP_UTF8, 0, title, -1, bytes, sizeof bytes, NULL, NULL);
        return puts(bytes), 1;
    }
    if (!wcscmp(*words, L"cursor")) {
        CURSORINFO cursor = {.cbSize = sizeof cursor};
        GetCursorInfo(&cursor);
        return printf("%d\n", cursor.hCursor != NULL), 1;
    }
    DWORD mode = !wcscmp(*words, L"in_menu") ? GUI_INMENUMODE : !wcscmp(*words, L"in_move") ? GUI_INMOVESIZE : 0;
    if (mode) {
        GUITHREADINFO thread = {.cbSize = sizeof thread};
        GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &thread);
        return printf("%d\n", !!(thread.flags & mode)), 1;
    }
    if (!wcscmp(*words, L"post") && count > 3)
        return PostMessageW(window, number(words[1]), number(words[2]), number(words[3])), 4;
    if (!wcscmp(*words, L"size") && count > 2) return resize(window, number(words[1]), number(words[2])), 3;
    if (!wcscmp(*words, L"drop") && count > 1) return drop(window, words[1]), 2;
    return 0;
}

int wmain(int count, wchar_t **arguments) {
    HWND window = count > 1 ? find_window(arguments[1]) : NULL;
    if (!window) return 1;
    for (int at = 2, used; at < count; at += used)
        if (!(used = act(window, arguments + at, count - at))) return 2;
    return 0;
}
