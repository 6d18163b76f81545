using System;
using System.Collections.Generic;
using System.Linq;

namespace Ima2ui.Tests;

internal static class ViewTests
{
    public static void AnActionCarriesTheTextJustTyped()
    {
        var panel = new Panel(Streams.Form);
        Check.That(!panel.Settle().WantsText);
        ViewFrame frame = panel.Click("name");
        Check.That(frame.WantsMouse && frame.WantsKeys && frame.WantsText && frame.CaretHeight > 0);
        Check.Equal(frame.Cursor, ViewCursor.Text);
        panel.Press(ViewKey.Ctrl, ViewKey.A);
        panel.View.Text("Zoës");
        panel.Settle();
        panel.Press(ViewKey.Backspace);
        panel.Click("save");
        OutboundMessage sent = panel.Sent.Single();
        Check.Equal((sent.SurfaceId, sent.ActionName, sent.ActionContext), ("s", "rename", """{"to":"Zoë"}"""));
        Check.Has(sent.Json, "\"sourceComponentId\":\"save\"");
        panel.View.MouseLeave();
        Check.That(!panel.Settle().WantsMouse);
    }

    public static void AnEmojiMayBeTypedOneHalfAtATime()
    {
        var panel = new Panel(Streams.Form);
        panel.Click("name");
        panel.Press(ViewKey.End);
        foreach (char half in "\U0001F600") panel.View.Text(half.ToString());
        panel.Settle();
        Check.Equal(panel.Client.Read("s", "/name"), "\"crate\U0001F600\"");
    }

    public static void CopyAndPasteUseTheHostsClipboard()
    {
        string clipboard = "";
        var panel = new Panel(Streams.Form, new()
        {
            GetClipboard = () => clipboard,
            SetClipboard = text => clipboard = text,
        });
        panel.Click("name");
        panel.Press(ViewKey.Ctrl, ViewKey.A);
        panel.Press(ViewKey.Ctrl, ViewKey.C);
        Check.Equal(clipboard, "crate");
        clipboard = "tönne";
        panel.Press(ViewKey.Ctrl, ViewKey.V);
        Check.Equal(panel.Client.Read("s", "/name"), "\"tönne\"");
    }

    public static void APadPressesAButton()
    {
        var panel = new Panel(Streams.Surface("""
            {"id": "label", "component": "Text", "text": "Go"},
            {"id": "root", "component": "Button", "child": "label", "action": {"event": {"name": "go"}}}
            """));
        Check.That(!panel.Settle().WantsKeys);
        panel.View.Focus(true);
        Check.That(panel.Settle().WantsKeys);
        foreach (ViewPad input in (ViewPad[])[ViewPad.Down, ViewPad.South])
        {
            panel.View.Pad(input, 1);
            panel.View.Pad(input, 0);
            panel.Settle();
        }
        Check.Equal(panel.Sent.Single().ActionName, "go");
    }

    public static void TheWheelScrollsALongPanel()
    {
        string lines = string.Join("\\n\\n", Enumerable.Range(0, 40));
        var panel = new Panel(Streams.Surface($$"""{"id": "root", "component": "Text", "text": "{{lines}}"}"""));
        panel.View.MouseMove(50, 50);
        Check.That(panel.Settle().ContentHeight > Panel.Height);
        byte[] top = panel.Pixels();
        panel.View.MouseWheel(0, -3);
        panel.Settle();
        Check.That(!panel.Pixels().SequenceEqual(top));
    }

    public static void APassiveOverlayIsClearElsewhereAndTakesNoClick()
    {
        var panel = new Panel(Streams.Form, new()
        {
            Placement = ViewPlacement.OverlayTopLeft,
            SurfaceId = "s",
            Passive = true,
        });
        Check.That(!panel.Click("save").WantsMouse);
        Check.Equal(panel.Sent.Count, 0);
        byte[] pixels = panel.Pixels();
        Check.That(pixels[(20 * Panel.Width + 20) * 4 + 3] > 0 && pixels[^1] == 0);
    }

    public static void TheLookReachesThePixels()
    {
        static byte[] Draw(ViewOptions options)
        {
            var panel = new Panel(Streams.Form, options);
            panel.Settle();
            return panel.Pixels();
        }
        byte[] dark = Draw(new() { Look = new() });
        Check.That(dark[^2] < 100 && dark[^1] == 255);
        Check.That(Draw(new() { Look = new() { Theme = LookTheme.Light } })[^2] > 200);
        Check.Equal(Draw(new() { NoBackground = true })[^1], 0);
        Check.That(!Draw(new() { Look = new() { Skin = "parchment" } }).SequenceEqual(dark));
        Check.Has(Check.Fails(Ima2uiStatus.Refused, () => Draw(new() { Look = new() { Skin = "tweed" } })), "tweed");
    }

    public static void TrianglesUseOnlyTexturesThatTheHostHasBeenGiven()
    {
        var panel = new Panel(Streams.Form);
        var device = new Device();
        for (int i = 0; i < 5; ++i) device.Draw(panel.Frame());
        panel.Client.Apply(Streams.SetName("QWXZ?&"));
        for (int i = 0; i < 5; ++i) device.Draw(panel.Frame());
        Check.That(device.Triangles > 100);

        // After a lost device, the new one gets all that the old one had been given piece by piece.
        var second = new Device();
        panel.View.ResendTextures();
        ViewFrame frame = panel.Frame();
        Check.That(frame.Changed);
        second.Draw(frame);
        Check.That(second.Textures.Count > 0 && second.Textures.All(each => each.Value.Any(value => value != 0)));
        Check.That(second.Textures.All(each => each.Value.SequenceEqual(device.Textures[each.Key])));
    }

    public static void APictureIsDrawnWithTheHostsTexture()
    {
        const ulong Texture = 0xFEDC_BA98_7654_3210;
        var urls = new HashSet<string>();
        var panel = new Panel(Streams.Picture, new()
        {
            GetPicture = url =>
            {
                urls.Add(url);
                // Nothing but the view keeps this array.
                return ViewPicture.Ready(Texture, 64, 64, Green(64 * 64));
            },
        });
        Check.That(panel.Settle().Commands.ToArray().Any(each => each.IsHostTexture && each.Texture == Texture));
        Check.Equal(urls.Single(), "game:portrait");
        Panel.CollectGarbage();
        byte[] pixels = panel.Pixels();
        int green = Enumerable.Range(0, pixels.Length / 4).Count(i => pixels.AsSpan(i * 4, 4).SequenceEqual(Green(1)));
        Check.That(green > 50 * 50);

        panel.Client.Apply(Streams.Message("updateComponents", """
            {"surfaceId": "s", "components": [{"id": "root", "component": "Image", "url": "game:portraït"}]}
            """));
        panel.Settle();
        Check.That(urls.SetEquals(["game:portrait", "game:portraït"]));
    }

    public static void ArraysThatAreTooShortAreRefused()
    {
        var panel = new Panel(Streams.Picture, new() { GetPicture = _ => ViewPicture.Ready(1, 64, 64, Green(64)) });
        Check.Has(Check.Fails(Ima2uiStatus.Argument, () => panel.Settle()), "four bytes");
        Check.Fails(Ima2uiStatus.Argument, () => panel.View.DrawPixels(new byte[16]));
        Check.Fails(Ima2uiStatus.Argument, () => panel.View.DrawPixels(default));
    }

    public static void AnIdleFrameMakesNoGarbage()
    {
        string stream = Streams.Surface("""
            {"id": "root", "component": "Column", "children": ["name", "first", "second"]},
            {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
            {"id": "first", "component": "Image", "url": "game:first", "variant": "icon"},
            {"id": "second", "component": "Image", "url": "game:second", "variant": "icon"}
            """);
        byte[] green = Green(16 * 16);
        int asked = 0, changed = 0, read = 0;
        var panel = new Panel(stream, new()
        {
            GetPicture = _ =>
            {
                ++asked;
                return ViewPicture.Ready(7, 16, 16, green);
            },
        });
        long GarbageOf(int frames)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < frames; ++i)
            {
                panel.View.MouseMove(300, 230);
                ViewFrame frame = panel.Frame();
                changed += frame.Changed ? 1 : 0;
                read += frame.Vertices.Length + frame.Indices.Length + frame.Commands.Length;
                read += frame.TextureUpdates.Length;
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Check.That(GarbageOf(100) > 0);
        asked = changed = read = 0;
        Check.Equal(GarbageOf(1000), 0);
        Check.That(asked >= 2000 && changed == 0 && read > 100_000);
    }

    private static byte[] Green(int count) =>
        Enumerable.Range(0, count * 4).Select(i => (byte)(i % 2 == 1 ? 255 : 0)).ToArray();
}

// Stands for a graphics card: it keeps textures, and checks what it is asked to draw.
internal sealed class Device
{
    public Dictionary<ulong, byte[]> Textures { get; } = [];
    public int Triangles { get; private set; }

    public void Draw(ViewFrame frame)
    {
        foreach (ViewTextureUpdate update in frame.TextureUpdates) Apply(update);
        foreach (ViewCommand command in frame.Commands)
        {
            Check.That(command.IsHostTexture || Textures.ContainsKey(command.Texture));
            Check.That(command.ClipX >= 0 && command.ClipWidth > 0 && command.ClipX + command.ClipWidth <= Panel.Width);
            Check.That(command.ClipHeight > 0 && command.ClipY + command.ClipHeight <= Panel.Height);
            foreach (int index in frame.Indices.Slice(command.FirstIndex, command.IndexCount))
            {
                ViewVertex vertex = frame.Vertices[index];
                Check.That(vertex.X is > -9 and < Panel.Width + 9 && vertex.Y is > -9 and < Panel.Height + 9);
                Check.That(vertex.U is >= 0 and <= 1 && vertex.V is >= 0 and <= 1);
            }
            Triangles += command.IndexCount / 3;
        }
    }

    private void Apply(ViewTextureUpdate update)
    {
        if (update.Action == TextureAction.Destroy) Check.That(Textures.Remove(update.Texture));
        if (update.Action == TextureAction.Create) Textures[update.Texture] = new byte[update.Pixels.Length];
        Check.Equal(update.Pixels.Length, update.Width * update.Height * 4);
        for (int y = update.PartY; y < update.PartY + update.PartHeight; ++y)
        {
            int start = (y * update.Width + update.PartX) * 4;
            update.Pixels.Slice(start, update.PartWidth * 4).CopyTo(Textures[update.Texture].AsSpan(start));
        }
    }
}
