#include "win32/wic.h"

#include "core/fail.h"
#include "formats/file.h"

#include <stdlib.h>

#define COBJMACROS
#include <windows.h>

#include <initguid.h>
#include <wincodec.h>

struct wic {
    int unused;
};

wic *wic_create(void) { return calloc(1, sizeof(wic)); }
void wic_free(wic *self) { free(self); }

flip_result wic_decode(void *codecs, const uint8_t *bytes, size_t size, const char *name, bitmap *out,
                       flip_error *err) {
    (void)codecs;
    *out = (bitmap){0};
    IWICImagingFactory *factory = NULL;
    IWICStream *stream = NULL;
    IWICBitmapDecoder *decoder = NULL;
    IWICBitmapFrameDecode *frame = NULL;
    IWICFormatConverter *converter = NULL;
    UINT width = 0, height = 0;
    flip_result result = FLIP_OK;
    HRESULT com = CoInitializeEx(NULL, COINIT_MULTITHREADED);
    HRESULT status = CoCreateInstance(&CLSID_WICImagingFactory, NULL, CLSCTX_INPROC_SERVER, &IID_IWICImagingFactory,
                                      (void **)&factory);
    if (SUCCEEDED(status)) status = IWICImagingFactory_CreateStream(factory, &stream);
    if (SUCCEEDED(status)) status = IWICStream_InitializeFromMemory(stream, (BYTE *)bytes, (DWORD)size);
    if (SUCCEEDED(status))
        status = IWICImagingFactory_CreateDecoderFromStream(factory, (IStream *)stream, NULL, 0, &decoder);
    if (SUCCEEDED(status)) status = IWICBitmapDecoder_GetFrame(decoder, 0, &frame);
    if (SUCCEEDED(status)) status = IWICBitmapFrameDecode_GetSize(frame, &width, &height);
    if (SUCCEEDED(status)) status = IWICImagingFactory_CreateFormatConverter(factory, &converter);
    if (SUCCEEDED(status))
        status = IWICFormatConverter_Initialize(converter, (IWICBitmapSource *)frame, &GUID_WICPixelFormat32bppBGRA, 0,
                                                NULL, 0, 0);
    if (SUCCEEDED(status)) result = bitmap_create(out, width, height, name, err);
    if (out->pixels)
        status = IWICFormatConverter_CopyPixels(converter, NULL, width * 4, width * height * 4, (BYTE *)out->pixels);
    if (FAILED(status)) result = fail(err, FLIP_E_FORMAT, "%s: the image is damaged", name);
    if (result) bitmap_free(out);
    for (size_t i = 0; i < bitmap_bytes(*out) / 4; i++) out->pixels[i] = premultiply(out->pixels[i]);
    if (converter) IWICFormatConverter_Release(converter);
    if (frame) IWICBitmapFrameDecode_Release(frame);
    if (decoder) IWICBitmapDecoder_Release(decoder);
    if (stream) IWICStream_Release(stream);
    if (factory) IWICImagingFactory_Release(factory);
    if (SUCCEEDED(com)) CoUninitialize();
    return result;
}
