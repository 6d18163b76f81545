#include "tests/src/media/fixtures.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tests/support/files.hpp"

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace ima2ui::test {

namespace {

/// The end of a filter chain, without which a GIF gets a poor set of colours.
std::string palette_for(const std::string& name) {
    return name.ends_with(".gif") ? ",split[x][y];[x]palettegen[p];[y][p]paletteuse" : "";
}

}  // namespace

bool Color::is_near(Color other) const {
    const bool is_close = std::abs(red - other.red) + std::abs(green - other.green) + std::abs(blue - other.blue) +
                              std::abs(alpha - other.alpha) <
                          40;
    if (!is_close) UNSCOPED_INFO("the colour is " << red << ", " << green << ", " << blue << ", " << alpha);
    return is_close;
}

void MediaFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
}

std::string MediaFolder::generate(const std::string& name, const std::string& ffmpeg_arguments) const {
    if (!std::filesystem::exists(IMA2UI_FFMPEG)) SKIP("needs the ffmpeg program");
    Process ffmpeg({"sh", "-c", "cd \"$1\" && \"$2\" -v error -y " + ffmpeg_arguments + " \"$3\"", "sh", path_,
                    IMA2UI_FFMPEG, name});
    if (ffmpeg.wait() != 0) FAIL(ffmpeg.err());
    return read_file(path_ / name);
}

std::string MediaFolder::picture(const std::string& name, int width, int height) const {
    const std::string half = ":d=1:s=" + std::to_string(width / 2) + "x" + std::to_string(height);
    return generate(name, "-filter_complex 'color=red" + half + "[a];color=blue" + half + "[b];[a][b]hstack" +
                              palette_for(name) + "' -frames:v 1");
}

std::string MediaFolder::video(const std::string& name, const std::string& options) const {
    const std::string second = ":s=64x48:r=10:d=1";
    const std::string tone = options.find("-c:a") != std::string::npos ? ";sine=d=3" : "";
    return generate(name, "-filter_complex 'color=red" + second + "[a];color=lime" + second + "[b];color=blue" +
                              second + "[c];[a][b][c]concat=3" + palette_for(name) + tone + "' " + options);
}

void isolate_environment() {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    setenv("no_proxy", "*", 1);
}

MediaHost::MediaHost(MediaOptions options) {
    isolate_environment();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    hooks = library.emplace(std::move(options)).hooks();
}

MediaHost::~MediaHost() {
    library.reset();
    ImGui::DestroyContext();
}

void MediaHost::frame(const std::function<void()>& body) {
    ImGui::NewFrame();
    if (body) body();
    ImGui::Render();
    library->end_frame();
    for (ImTextureData* texture : *ImGui::GetDrawData()->Textures) {
        if (texture == ImGui::GetIO().Fonts->TexData || texture->Status == ImTextureStatus_OK) continue;
        if (texture->Status == ImTextureStatus_WantDestroy) {
            uploaded_.erase(texture->TexID);
            texture->SetTexID(ImTextureID_Invalid);
            texture->SetStatus(ImTextureStatus_Destroyed);
            continue;
        }
        if (texture->Status == ImTextureStatus_WantCreate) texture->SetTexID(++last_id_);
        uploaded_[texture->TexID].assign(texture->Pixels, texture->Pixels + texture->GetSizeInBytes());
        texture->SetStatus(ImTextureStatus_OK);
    }
}

void MediaHost::run_until(const std::function<bool()>& is_done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    for (bool done = false; !done; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (std::chrono::steady_clock::now() > deadline) FAIL("it never happened");
        frame([&] { done = is_done(); });
    }
}

Picture MediaHost::load(const std::string& url) {
    Picture picture;
    run_until([&] { return (picture = hooks.picture(url)).state != Picture::State::loading; });
    return picture;
}

Playback::Status MediaHost::settle(Playback& playback) {
    Playback::Status status;
    frame([&] { status = playback.status(); });
    run_until([&] {
        status = playback.status();
        return !library->is_loading();
    });
    return status;
}

Color MediaHost::color_at(ImTextureRef texture, double x, double y) const {
    const ImTextureData& data = *texture._TexData;
    const auto pixel =
        static_cast<std::size_t>(y * data.Height) * data.Width + static_cast<std::size_t>(x * data.Width);
    const unsigned char* bytes = &uploaded_.at(data.TexID).at(pixel * 4);
    return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

std::string data_url(std::string_view bytes) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string url = "data:application/octet-stream;base64,";
    unsigned bits = 0, count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) url += alphabet[bits >> (count - 6) & 63U];
    }
    if (count > 0) url += alphabet[bits << (6 - count) & 63U];
    return url + std::string(count / 2 == 0 ? 0 : 3 - count / 2, '=');
}

}  // namespace ima2ui::test
