// Text is set in Inter, and other scripts in any font of the system that has them. ImGui draws letters one by one from
// the left, so it joins and reorders none, and has none past U+FFFF. What cannot be drawn is spelt out, as <U+5BFE>.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <map>
#include <memory>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <sys/mman.h>
#include <unistd.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H
#include <blackjack/text.hpp>

#include "draw/fonts.hpp"

namespace blackjack::inspector {
namespace {

// The system's fonts, through fontconfig. Only those that ImGui can read are ever given out.

/// It stays mapped for as long as the program runs.
struct FontFile {
    std::span<unsigned char> bytes;
    int face = 0;             ///< Within a collection.
    float height_in_ems = 1;  ///< ImGui sizes a font by its ascent and descent, which differ from font to font.
};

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

/// The best match for a fontconfig pattern that has this character; null if there is none.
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

constexpr const char* regular = "Inter,DejaVu Sans,sans-serif";
constexpr const char* semibold = "Inter,DejaVu Sans,sans-serif:semibold";
constexpr const char* monospace = "DejaVu Sans Mono,monospace";
constexpr const char* for_symbols = "DejaVu Sans";  // so that suits, ticks and triangles match each other

constexpr char32_t last_latin_1 = 0xFF;
constexpr std::size_t most_kept = 400;  // each is drawn anew whenever one is added
constexpr std::string_view our_own_characters = "−–—…←↑→↓▲▴▸▾◂●♠♣♥♦✓✗≠";

struct Character {
    const FontFile* file = nullptr;  ///< Null if it cannot be drawn.
    int last_frame = 0;
};

struct Atlas {
    float scale = 0;
    Fonts fonts;
    std::vector<Font> card_fonts;
    std::map<char32_t, Character> characters;
    std::map<const FontFile*, std::vector<ImWchar>> ranges;  ///< ImGui keeps pointers to these.
    bool lacks_characters = false;
};

Atlas& atlas() {
    static Atlas current;
    return current;
}

bool can_draw(char32_t code) {
    if (code <= last_latin_1) return true;
    const auto [entry, is_new] = atlas().characters.try_emplace(code);
    if (is_new && code <= std::numeric_limits<ImWchar>::max()) {
        const bool is_symbol = code > U'−' && code <= 0x27BF;
        entry->second.file = font_with(is_symbol ? for_symbols : regular, code);
        if (entry->second.file != nullptr) atlas().lacks_characters = true;
    }
    entry->second.last_frame = ImGui::GetFrameCount();
    return entry->second.file != nullptr;
}

ImFont* add_face(const FontFile* file, float size, const ImWchar* ranges, bool merges) {
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 2;
    config.MergeMode = merges;
    if (file == nullptr) return ImGui::GetIO().Fonts->AddFontDefault(&config);
    config.FontNo = static_cast<decltype(config.FontNo)>(file->face);
    config.GlyphRanges = ranges;
    return add_font_without_copying(file->bytes, config);
}

Font make_card_font(float size) {
    static constexpr auto ranks = std::to_array<ImWchar>({'0', '9', '?', 'T', 0});
    size = std::round(size * atlas().scale);
    return {add_face(font_with(semibold, 'A'), size, ranks.data(), false), size};
}

Font make_font(const char* pattern, float size) {
    static constexpr auto latin_1 = std::to_array<ImWchar>({' ', last_latin_1, 0});
    size = std::round(size * atlas().scale);
    const FontFile* const main_file = font_with(pattern, 'A');
    const Font font{add_face(main_file, size, latin_1.data(), false), size};
    const float em = size / (main_file == nullptr ? 1 : main_file->height_in_ems);
    for (const auto& [file, ranges] : atlas().ranges) add_face(file, em * file->height_in_ems, ranges.data(), true);
    return font;
}

void gather_ranges() {
    if (atlas().characters.size() > most_kept)
        std::erase_if(atlas().characters,
                      [](const auto& entry) { return entry.second.last_frame < ImGui::GetFrameCount(); });
    drawable(our_own_characters);
    atlas().ranges.clear();
    for (const auto& [code, character] : atlas().characters) {
        if (character.file == nullptr) continue;
        std::vector<ImWchar>& ranges = atlas().ranges[character.file];
        ranges.insert(ranges.end(), 2, static_cast<ImWchar>(code));
    }
    for (auto& [file, ranges] : atlas().ranges) ranges.push_back(0);
    atlas().lacks_characters = false;
}

}  // namespace

const Fonts& fonts() { return atlas().fonts; }

Font card_font(float size) {
    Font chosen = atlas().card_fonts.front();
    for (const Font& font : atlas().card_fonts) {
        if (font.size <= size) chosen = font;
    }
    return chosen;
}

std::string drawable(std::string_view text) {
    std::string shown;
    shown.reserve(text.size());
    while (!text.empty()) {
        FcChar32 code = 0;
        const int length =
            FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &code, static_cast<int>(text.size()));
        const std::string_view letter = text.substr(0, static_cast<std::size_t>(std::max(length, 1)));
        shown += length < 1 || can_draw(code) ? std::string(letter) : fmt::format("<U+{:04X}>", code);
        text.remove_prefix(letter.size());
    }
    return shown;
}

bool fonts_lack_characters() { return atlas().lacks_characters; }

void prepare_fonts(float scale) {
    if (scale == atlas().scale && !atlas().lacks_characters) return;
    atlas().scale = scale;
    ImGui::GetIO().Fonts->Clear();
    gather_ranges();
    atlas().fonts = {.body = make_font(regular, 17),
                     .strong = make_font(semibold, 17),
                     .small = make_font(regular, 15),
                     .caption = make_font(semibold, 14),
                     .title = make_font(semibold, 23),
                     .mono = make_font(monospace, 14)};
    atlas().card_fonts.clear();
    for (const float size : {10.F, 12.F, 14.F, 17.F, 20.F, 23.F, 27.F, 32.F, 38.F, 46.F, 56.F})
        atlas().card_fonts.push_back(make_card_font(size));
    upload_fonts();
}

}  // namespace blackjack::inspector
