#include "inspector/draw/font_files.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <sys/mman.h>
#include <unistd.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <blackjack/text.hpp>

namespace blackjack::inspector {
namespace {

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

/// The best first.
const FcFontSet* fonts_like(const char* description) {
    static std::map<std::string, FontSet> known;
    if (const auto found = known.find(description); found != known.end()) return found->second.get();
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    return known
        .try_emplace(description, FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy)
        .first->second.get();
}

/// Nothing unless the font has TrueType or CFF outlines. ImGui aborts on any other, such as a variable font's CFF2.
std::optional<float> height_if_readable(const std::string& path, int index) {
    const std::string ending = lower_case(std::filesystem::path(path).extension().string());
    if (ending != ".ttf" && ending != ".otf" && ending != ".ttc") return std::nullopt;  // FreeType unpacks others
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return std::nullopt;
    const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library, FT_Done_FreeType);
    FT_Face face = nullptr;
    if (FT_New_Face(library, path.c_str(), index, &face) != 0) return std::nullopt;

    const auto has_table = [&](FT_ULong tag) {
        FT_ULong length = 0;
        return FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) == 0;
    };
    if (!has_table(TTAG_glyf) && !has_table(TTAG_CFF)) return std::nullopt;
    return static_cast<float>(face->ascender - face->descender) / static_cast<float>(face->units_per_EM);
}

std::optional<FontFile> load(const std::string& path, int index) {
    const auto height = height_if_readable(path, index);
    std::error_code unreadable;
    const std::size_t size = std::filesystem::file_size(path, unreadable);
    if (!height || unreadable) return std::nullopt;
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* const bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED) return std::nullopt;
    return FontFile{{static_cast<unsigned char*>(bytes), size}, index, *height};
}

const FontFile* file_of(const FcPattern* font) {
    static std::map<std::pair<std::string, int>, std::optional<FontFile>> known;
    FcChar8* path = nullptr;
    int index = 0;
    if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) return nullptr;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    constexpr int face_bits = 0xFFFF;  // the rest name an instance of a variable font, which is drawn in its default
    const auto [entry, is_new] = known.try_emplace({reinterpret_cast<const char*>(path), index & face_bits});
    if (is_new) entry->second = load(entry->first.first, entry->first.second);
    return entry->second ? &*entry->second : nullptr;
}

}  // namespace

const FontFile* font_with(const char* pattern, char32_t character) {
    const FcFontSet* const fonts = fonts_like(pattern);
    for (int index = 0; fonts != nullptr && index < fonts->nfont; ++index) {
        FcCharSet* characters = nullptr;
        const bool has_it = FcPatternGetCharSet(fonts->fonts[index], FC_CHARSET, 0, &characters) == FcResultMatch &&
                            FcCharSetHasChar(characters, character) == FcTrue;
        if (const FontFile* const file = has_it ? file_of(fonts->fonts[index]) : nullptr) return file;
    }
    return nullptr;
}

}  // namespace blackjack::inspector
