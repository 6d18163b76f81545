using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Ima2ui.Tests;

internal static class Streams
{
    public const string Basic = "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json";

    public static readonly string Form = Surface("""
        {"id": "root", "component": "Column", "children": ["name", "save"]},
        {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
        {"id": "label", "component": "Text", "text": "Rename"},
        {"id": "save", "component": "Button", "child": "label",
         "action": {"event": {"name": "rename", "context": {"to": {"path": "/name"}}}}}
        """);

    public static readonly string Picture = Surface("""
        {"id": "root", "component": "Image", "url": "game:portrait"}
        """);

    // The surface is "s", and its "/name" is "crate".
    public static string Surface(string components, string catalog = Basic) => Message("createSurface", $$"""
        {"surfaceId": "s", "catalogId": "{{catalog}}", "dataModel": {"name": "crate"}, "components": [{{components}}]}
        """);

    public static string SetName(string name) => Message("updateDataModel", $$"""
        {"surfaceId": "s", "path": "/name", "value": "{{name}}"}
        """);

    public static string Message(string kind, string body) => $$"""{"version": "v1.0", "{{kind}}": {{body}} }""" + "\n";

    public static void Apply(this Client client, string stream)
    {
        client.Post(stream);
        client.Drain();
    }

    public static void Drain(this Client client)
    {
        while (client.Update()) { }
    }
}

// A client and a view, as a game would run them.
internal sealed class Panel
{
    public const int Width = 320, Height = 240;
    private readonly string _stream;
    private readonly ClientOptions? _clientOptions;
    private double _time;

    public Panel(string stream, ViewOptions? view = null, ClientOptions? client = null)
    {
        _stream = stream;
        _clientOptions = client;
        view ??= new ViewOptions();
        view.Look ??= new Look { NoMargin = true };
        Client = new Client(client);
        Client.OnMessage += Sent.Add;
        View = new View(Client, view);
        Client.Apply(stream);
    }

    public Client Client { get; }
    public View View { get; }
    public List<OutboundMessage> Sent { get; } = [];
    public Action? BeforeFrame { get; set; }

    public ViewFrame Frame()
    {
        BeforeFrame?.Invoke();
        Client.Update();
        return View.Frame(Width, Height, 1, _time += 1.0 / 60);
    }

    // Long enough for queued input to be taken, and for two clicks not to be a double one.
    public ViewFrame Settle()
    {
        for (int i = 0; i < 30; ++i) Frame();
        return Frame();
    }

    // A headless window of the same width says where the component is. A field's label is above its box.
    public void PointAt(string id)
    {
        using var twin = new Headless(
            new() { Width = Width, Client = _clientOptions, Look = new() { NoMargin = true } });
        twin.Load(_stream);
        string found = Regex.Match(twin.Dump(withLayout: true), $"(?s)\"id\": ?\"{id}\".*?\"rect\": ?\\[(.*?)\\]")
            .Groups[1].Value;
        float[] rect = found.Split(',').Select(number => float.Parse(number, CultureInfo.InvariantCulture)).ToArray();
        Settle();
        View.MouseMove(rect[0] + rect[2] / 2, rect[1] + rect[3] - 6);
    }

    public ViewFrame Click(string id)
    {
        PointAt(id);
        View.MouseButton(ViewButton.Left, true);
        View.MouseButton(ViewButton.Left, false);
        return Settle();
    }

    public ViewFrame Press(params ViewKey[] keys)
    {
        foreach (ViewKey key in keys) View.Key(key, true);
        Frame();
        foreach (ViewKey key in keys) View.Key(key, false);
        return Settle();
    }

    public byte[] Pixels()
    {
        var pixels = new byte[Width * Height * 4];
        View.DrawPixels(pixels);
        return pixels;
    }

    public static void CollectGarbage()
    {
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
        GC.WaitForPendingFinalizers();
    }
}
