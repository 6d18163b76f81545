// Draws an agent's panel, types in it and clicks as a user would, and prints the action that the agent would get.
// It writes the panel to the BMP file that its argument names. docs/csharp.md says how to run it.

using System;
using System.IO;
using Ima2ui;

// What an agent would send, over a socket or a pipe.
const string FromAgent = """
    {"version": "v0.9", "createSurface": {"surfaceId": "rename",
      "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}
    {"version": "v0.9", "updateComponents": {"surfaceId": "rename", "components": [
      {"id": "root", "component": "Column", "children": ["hint", "name", "save"]},
      {"id": "hint", "component": "Text", "text": "**Cube.014** could use a better name."},
      {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
      {"id": "label", "component": "Text", "text": "Rename"},
      {"id": "save", "component": "Button", "child": "label", "variant": "primary",
       "action": {"event": {"name": "rename", "context": {"name": {"path": "/name"}}}}}]}}
    """;
const int Width = 360, Height = 160;

using var client = new Client();
using var view = new View(client);
OutboundMessage? sent = null;
client.OnMessage += message => sent = message;
client.OnDiagnostic += problem => Console.Error.WriteLine(problem);
client.Post(FromAgent);

var pixels = new byte[Width * Height * 4];
double time = 0;
RunFrames();

Click(100, 72);
view.Text("harbour_crate");
RunFrames();
Click(50, 108);

WriteBitmap(args.Length > 0 ? args[0] : "panel.bmp");
Console.WriteLine(sent is null ? "No action was sent." : $"{sent.ActionName} {sent.ActionContext}");
return sent is null ? 1 : 0;

// A game does this once on each of its frames.
void RunFrames()
{
    for (int i = 0; i < 4; ++i)
    {
        client.Update();
        ViewFrame frame = view.Frame(Width, Height, scale: 1, time += 1.0 / 60);
        if (frame.Changed) view.DrawPixels(pixels);
    }
}

void Click(float x, float y)
{
    view.MouseMove(x, y);
    view.MouseButton(ViewButton.Left, isDown: true);
    view.MouseButton(ViewButton.Left, isDown: false);
    RunFrames();
}

void WriteBitmap(string path)
{
    using var file = new BinaryWriter(File.Create(path));
    file.Write("BM"u8);
    // The negative height puts the top row first. After it come one plane and 32 bits for a pixel.
    int[] header = [54 + pixels.Length, 0, 54, 40, Width, -Height, 1 | 32 << 16, 0, pixels.Length, 0, 0, 0, 0];
    foreach (int number in header) file.Write(number);
    for (int i = 0; i < pixels.Length; i += 4) file.Write([pixels[i + 2], pixels[i + 1], pixels[i], pixels[i + 3]]);
}
