// dialog SOURCE: a spinner in a dialog, from a DLL that is loaded at run time. It spins on while Work blocks the
// dialog.
//
//   g++ host/examples/dialog.cpp -I include -static -o dialog.exe    (in the release folder)
#include "flipbook.h"

#include <stdio.h>
#include <windows.h>

// Fills a window with an animation for as long as it lives.
class Spinner {
  public:
    Spinner(const char *source, HWND parent) {
        if (dll) engine = find<decltype(flip_show)>("flip_show")(source, parent, &err);
    }
    Spinner(const Spinner &) = delete;
    ~Spinner() {
        if (engine) find<decltype(flip_destroy)>("flip_destroy")(engine);
        if (dll) FreeLibrary(dll);
    }
    const char *error() const { return engine ? nullptr : err.message; }

  private:
    template <typename Function> Function *find(const char *name) const {
        return reinterpret_cast<Function *>(reinterpret_cast<void (*)()>(GetProcAddress(dll, name)));
    }
    HMODULE dll = LoadLibraryW(L"flipbook.dll");
    flip_engine *engine = nullptr;
    flip_error err = {"cannot load flipbook.dll"};
};

static HWND add_control(HWND dialog, const wchar_t *kind, const wchar_t *text, INT_PTR id, int top, int height) {
    return CreateWindowExW(0, kind, text, WS_CHILD | WS_VISIBLE | WS_CLIPCHILDREN, 16, top, 160, height, dialog,
                           reinterpret_cast<HMENU>(id), nullptr, nullptr);
}

static INT_PTR CALLBACK handle(HWND dialog, UINT message, WPARAM w, LPARAM l) {
    static Spinner *spinner;
    if (message == WM_INITDIALOG) {
        SetWindowTextW(dialog, L"Ready");
        add_control(dialog, L"BUTTON", L"Work", IDOK, 192, 28);
        spinner = new Spinner(reinterpret_cast<const char *>(l), add_control(dialog, L"STATIC", L"", 0, 16, 160));
        if (spinner->error()) fprintf(stderr, "%s\n", spinner->error()), EndDialog(dialog, 1);
    } else if (message == WM_COMMAND && LOWORD(w) == IDOK) {
        SetWindowTextW(dialog, L"Working");
        Sleep(5000);
        SetWindowTextW(dialog, L"Ready");
    } else if (message == WM_COMMAND && LOWORD(w) == IDCANCEL) {
        EndDialog(dialog, 0);
    } else if (message == WM_DESTROY) {
        delete spinner;
    }
    return FALSE;
}

int main(int count, char **arguments) {
    if (count != 2) return fputs("usage: dialog SOURCE\n", stderr), 1;
    struct alignas(DWORD) {
        DLGTEMPLATE frame = {WS_POPUP | WS_CAPTION | WS_SYSMENU | DS_CENTER, 0, 0, 0, 0, 96, 118};
        WORD no_menu_class_or_title[3] = {};
    } empty;
    LPARAM source = reinterpret_cast<LPARAM>(arguments[1]);
    return static_cast<int>(DialogBoxIndirectParamW(nullptr, &empty.frame, nullptr, handle, source));
}
