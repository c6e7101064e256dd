#include "win32/typeset.h"

#include "support/report.h"
#include "support/wide.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 16 << 20, KEPT_SCRATCH_PIXELS = 1 << 20 };

void typesetter_free(typesetter *self) {
    surface_free(&self->scratch);
    for (int i = 0; i < TYPESET_FONTS; i++)
        if (self->fonts[i].handle) DeleteObject(self->fonts[i].handle);
}

static HFONT find_font(typesetter *self, const flip_text_options *options) {
    /* ClearType's coloured fringes would be wrong once scaled or laid over other pixels. */
    LOGFONTW wanted = {.lfHeight = -options->pixels, .lfCharSet = DEFAULT_CHARSET, .lfQuality = ANTIALIASED_QUALITY};
    MultiByteToWideChar(CP_UTF8, 0, options->font, -1, wanted.lfFaceName, LF_FACESIZE - 1);
    for (int i = 0; i < TYPESET_FONTS; i++)
        if (self->fonts[i].handle && !memcmp(&self->fonts[i].description, &wanted, sizeof wanted))
            return self->fonts[i].handle;
    typeface *oldest = &self->fonts[self->opened++ % TYPESET_FONTS];
    if (oldest->handle) DeleteObject(oldest->handle);
    *oldest = (typeface){CreateFontIndirectW(&wanted), wanted};
    return oldest->handle;
}

static void draw_text(HDC dc, HFONT font, const wchar_t *text, RECT *box, UINT format) {
    HGDIOBJ previous = SelectObject(dc, font);
    SetTextColor(dc, RGB(255, 255, 255));
    SetBkMode(dc, TRANSPARENT);
    DrawTextW(dc, text, -1, box, format);
    SelectObject(dc, previous);
}

static flip_result paint(surface *scratch, HFONT font, const wchar_t *text, extent size, int margin, UINT format,
                         bitmap *out, flip_error *err) {
    int width = size.width + 2 * margin, height = size.height + 2 * margin;
    if (width > BITMAP_MAX_SIDE || height > BITMAP_MAX_SIDE || (int64_t)width * height > MOST_PIXELS)
        return fail(err, FLIP_E_LIMIT, "text of %dx%d is past the limit of 65,535 pixels a side and 16 megapixels",
                    width, height);
    extent room = {max_int(width, scratch->image.width), max_int(height, scratch->image.height)};
    if ((int64_t)room.width * room.height > KEPT_SCRATCH_PIXELS) room = (extent){width, height};
    flip_result result = surface_resize(scratch, room.width, room.height, err);
    if (result || (result = bitmap_create(out, width, height, "text", err))) return result;

    uint32_t *pixels = scratch->image.pixels;
    size_t row_bytes = width * sizeof *pixels;
    for (int y = 0; y < height; y++) memset(pixels + (size_t)y * room.width, 0, row_bytes);
    draw_text(scratch->dc, font, text, &(RECT){margin, margin, margin + size.width, margin + size.height}, format);
    GdiFlush();
    for (int y = 0; y < height; y++)
        memcpy(out->pixels + (size_t)y * width, pixels + (size_t)y * room.width, row_bytes);
    return FLIP_OK;
}

flip_result typeset(typesetter *self, const char *text, const flip_text_options *options, int margin, extent *size,
                    bitmap *coverage, flip_error *err) {
    flip_result result = self->scratch.dc ? FLIP_OK : surface_resize(&self->scratch, 1, 1, err);
    if (result) return result;
    HFONT font = find_font(self, options);
    if (!font) return fail(err, FLIP_E_SYSTEM, "cannot open the font %s", options->font);
    wchar_t *wide = widen(text);
    if (!wide) return fail_memory(err);

    static const UINT aligns[] = {DT_LEFT, DT_CENTER, DT_RIGHT};
    UINT format = DT_NOPREFIX | DT_NOCLIP | DT_EXPANDTABS | (options->width ? DT_WORDBREAK | DT_EDITCONTROL : 0);
    RECT box = {.right = options->width};
    if (*wide) draw_text(self->scratch.dc, font, wide, &box, format | DT_CALCRECT);
    *size = *wide ? (extent){box.right, box.bottom} : (extent){0, 0};
    if (coverage)
        result = paint(&self->scratch, font, wide, *size, margin, format | aligns[options->align], coverage, err);
    free(wide);
    return result;
}
