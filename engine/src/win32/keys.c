#include "win32/keys.h"

#include <string.h>
#include <windows.h>

// clang-format off
static const char *const names[KEY_CODES] = {
    ['A'] = "a", ['B'] = "b", ['C'] = "c", ['D'] = "d", ['E'] = "e", ['F'] = "f", ['G'] = "g", ['H'] = "h",
    ['I'] = "i", ['J'] = "j", ['K'] = "k", ['L'] = "l", ['M'] = "m", ['N'] = "n", ['O'] = "o", ['P'] = "p",
    ['Q'] = "q", ['R'] = "r", ['S'] = "s", ['T'] = "t", ['U'] = "u", ['V'] = "v", ['W'] = "w", ['X'] = "x",
    ['Y'] = "y", ['Z'] = "z", ['0'] = "0", ['1'] = "1", ['2'] = "2", ['3'] = "3", ['4'] = "4", ['5'] = "5",
    ['6'] = "6", ['7'] = "7", ['8'] = "8", ['9'] = "9", [VK_F1] = "f1", [VK_F2] = "f2", [VK_F3] = "f3",
    [VK_F4] = "f4", [VK_F5] = "f5", [VK_F6] = "f6", [VK_F7] = "f7", [VK_F8] = "f8", [VK_F9] = "f9", [VK_F10] = "f10",
    [VK_F11] = "f11", [VK_F12] = "f12", [VK_NUMPAD0] = "numpad0", [VK_NUMPAD1] = "numpad1", [VK_NUMPAD2] = "numpad2",
    [VK_NUMPAD3] = "numpad3", [VK_NUMPAD4] = "numpad4", [VK_NUMPAD5] = "numpad5", [VK_NUMPAD6] = "numpad6",
    [VK_NUMPAD7] = "numpad7", [VK_NUMPAD8] = "numpad8", [VK_NUMPAD9] = "numpad9", [VK_ADD] = "numpad+",
    [VK_SUBTRACT] = "numpad-", [VK_MULTIPLY] = "numpad*", [VK_DIVIDE] = "numpad/", [VK_DECIMAL] = "numpad.",
    [VK_LEFT] = "left", [VK_RIGHT] = "right", [VK_UP] = "up", [VK_DOWN] = "down", [VK_SPACE] = "space",
    [VK_RETURN] = "enter", [VK_ESCAPE] = "escape", [VK_TAB] = "tab", [VK_BACK] = "backspace", [VK_INSERT] = "insert",
    [VK_DELETE] = "delete", [VK_HOME] = "home", [VK_END] = "end", [VK_PRIOR] = "page_up", [VK_NEXT] = "page_down",
    [VK_SHIFT] = "shift", [VK_CONTROL] = "ctrl", [VK_MENU] = "alt", [VK_PAUSE] = "pause", [VK_OEM_MINUS] = "-",
    [VK_OEM_PLUS] = "=", [VK_OEM_COMMA] = ",", [VK_OEM_PERIOD] = ".", [VK_OEM_1] = ";", [VK_OEM_2] = "/",
    [VK_OEM_3] = "`", [VK_OEM_4] = "[", [VK_OEM_5] = "\\", [VK_OEM_6] = "]", [VK_OEM_7] = "'",
};
// clang-format on

const char *key_name(unsigned code) { return code < KEY_CODES ? names[code] : NULL; }

int key_code(const char *name) {
    for (int code = 0; code < KEY_CODES; code++)
        if (names[code] && names[code][0] == name[0] && !strcmp(names[code], name)) return code;
    return -1;
}
