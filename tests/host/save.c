/* save WAY FROM TO: copies FROM over TO as a Windows editor might. Fails if TO is in use.
 *
 *   exclusive   opens it with no sharing
 *   rename      writes a temporary file, moves the old one away, and a moment later renames the new one
 *   pieces      writes one half, and a moment later the other
 *   lock        writes it, and keeps it locked for most of a second */
#include <windows.h>

#include <stdio.h>

static BOOL write_file(const wchar_t *path, const char *bytes, DWORD size, DWORD sharing, DWORD pause, DWORD hold) {
    HANDLE file = CreateFileW(path, GENERIC_WRITE, sharing, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD half = size / 2, written;
    BOOL ok = WriteFile(file, bytes, half, &written, NULL);
    Sleep(pause);
    ok &= WriteFile(file, bytes + half, size - half, &written, NULL);
    Sleep(hold);
    return CloseHandle(file) && ok;
}

static BOOL save_by_rename(const wchar_t *path, const char *bytes, DWORD size) {
    wchar_t fresh[1024], old[1024];
    wsprintfW(fresh, L"%s.tmp", path);
    wsprintfW(old, L"%s.old", path);
    BOOL ok = write_file(fresh, bytes, size, 0, 0, 0) && MoveFileW(path, old);
    Sleep(60);
    return ok && MoveFileW(fresh, path) && DeleteFileW(old);
}

int wmain(int count, wchar_t **arguments) {
    static char bytes[1 << 20];
    FILE *from = count == 4 ? _wfopen(arguments[2], L"rb") : NULL;
    if (!from) return 2;
    DWORD size = (DWORD)fread(bytes, 1, sizeof bytes, from);
    fclose(from);
    const wchar_t *way = arguments[1], *to = arguments[3];
    if (!wcscmp(way, L"rename")) return !save_by_rename(to, bytes, size);
    if (!wcscmp(way, L"pieces")) return !write_file(to, bytes, size, FILE_SHARE_READ, 60, 0);
    return !write_file(to, bytes, size, 0, 0, !wcscmp(way, L"lock") ? 700 : 0);
}
