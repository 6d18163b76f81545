// ImA2UI for C#, over the C API in ima2ui.h. docs/csharp.md is the guide. MIT licence.
//
// Engines take this file as it is, so it keeps to C# 9 and .NET Standard 2.1, without unsafe code or reflection.
//
// Errors     A call that fails throws Ima2uiException. What a callback throws comes out of the call that caused it.
// Lifetimes  An object lives until it, or its owner, is disposed. The garbage collector never takes one.
// Threads    Any call may come from any thread. Those marked "never waits" run at once, and all others take turns.
// Callbacks  They run on the thread of the call that caused them, and may call the library. Those marked "only reads"
//            cannot change a client or draw.

#nullable enable

using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Ima2ui
{
    // ---- Errors ----

    /// <summary>Why a call failed.</summary>
    public enum Ima2uiStatus
    {
        Ok = 0,
        /// <summary>The object is null or disposed, or the frame is over.</summary>
        Handle = 1,
        /// <summary>A number is out of range, or text is not Unicode or not JSON.</summary>
        Argument = 2,
        /// <summary>What was asked cannot be done: there is no such surface, or a file is missing.</summary>
        Refused = 3,
        /// <summary>It cannot be done from this callback.</summary>
        Busy = 4,
        /// <summary>The client's queue has taken nothing. Post the same again after an update.</summary>
        Full = 5,
        /// <summary>Memory has run out, or the library is at fault.</summary>
        Internal = 6,
    }

    public sealed class Ima2uiException : Exception
    {
        public Ima2uiException(Ima2uiStatus status, string message) : base(message) => Status = status;

        public Ima2uiStatus Status { get; }
    }

    public enum DiagnosticSeverity { Error = 0, Warning = 1, Info = 2 }

    /// <summary>A problem with a stream, in a sentence that says how to mend it.</summary>
    public sealed class Diagnostic
    {
        internal Diagnostic(in Native.Diagnostic from)
        {
            Severity = from.Severity;
            Code = from.Code.Read();
            Message = from.Message.Read();
            SurfaceId = from.SurfaceId.Read();
            Path = from.Path.Read();
            Line = from.Line;
        }

        public DiagnosticSeverity Severity { get; }
        /// <summary>Such as "VALIDATION_FAILED".</summary>
        public string Code { get; }
        public string Message { get; }
        public string SurfaceId { get; }
        /// <summary>A JSON Pointer into the message's body.</summary>
        public string Path { get; }
        /// <summary>From 1, or 0 if it came from no text.</summary>
        public ulong Line { get; }

        public override string ToString() => Code + ": " + Message;
    }

    // ---- Lifetimes ----

    public static class Ima2uiLibrary
    {
        /// <summary>Such as "0.1.0". Never waits.</summary>
        public static string Version => Native.ima2ui_version().Read();

        /// <summary>Disposes all that still lives. Unloading the domain, as Unity's editor does, calls it.</summary>
        public static void DisposeAll()
        {
            using var turn = Turn.Take();
            foreach (Ima2uiObject each in Registry.All())
            {
                try { each.Dispose(); }
                catch (Exception thrown) { Turn.Hold(thrown); }
            }
            Turn.Check(Ima2uiStatus.Ok);
        }
    }

    /// <summary>Something that the library keeps until it, or its owner, is disposed.</summary>
    public abstract class Ima2uiObject : IDisposable
    {
        private readonly List<Ima2uiObject> _owned = new();
        private Ima2uiObject? _owner;
        private volatile bool _isDisposed;

        private protected Ima2uiObject() { }

        public bool IsDisposed => _isDisposed;

        // It stays after Dispose: the library never uses one twice, and says what is wrong with it.
        internal IntPtr Handle { get; private set; }

        // What callbacks get as `user`.
        internal IntPtr Id { get; } = Registry.NewId();

        private protected virtual bool GoesWithOwner => false;

        /// <summary>May be called again, and from a callback.</summary>
        public void Dispose()
        {
            GC.SuppressFinalize(this);
            using var turn = Turn.Take();
            if (_isDisposed || GoesWithOwner) return;
            Ima2uiStatus status = Destroy();
            // A callback of the owner's own Dispose finds the handle gone already.
            if (status == Ima2uiStatus.Handle) status = Ima2uiStatus.Ok;
            if (status == Ima2uiStatus.Ok) Forget();
            Turn.Check(status);
        }

        private protected abstract Ima2uiStatus Destroy();

        // Lets go of what the library no longer needs.
        private protected virtual void Release() { }

        // Ends a constructor, with what the library answered.
        private protected void Adopt(Ima2uiStatus status, IntPtr handle, Ima2uiObject? owner = null)
        {
            if (status == Ima2uiStatus.Ok)
            {
                Handle = handle;
                _owner = owner;
                owner?._owned.Add(this);
                Registry.Add(Id, this);
            }
            try
            {
                Turn.Check(status);
            }
            catch
            {
                // Nobody gets the object, so nobody else could dispose it.
                if (status == Ima2uiStatus.Ok) Destroy();
                Forget();
                throw;
            }
            if (owner is { IsDisposed: true }) Forget();
        }

        private void Forget()
        {
            if (_isDisposed) return;
            _isDisposed = true;
            while (_owned.Count > 0) _owned[_owned.Count - 1].Forget();
            _owner?._owned.Remove(this);
            Registry.Remove(Id);
            Release();
        }
    }

    // ---- Catalogs: the components and functions that an agent may use ----

    public enum BuiltInCatalog
    {
        Basic = 0,
        /// <summary>Basic and the components for game tools, with the diagrams.</summary>
        Tools = 1,
        /// <summary>The standard library of OpenUI Lang.</summary>
        OpenUI = 2,
    }

    /// <summary>A client has its own copy, so a catalog may be disposed once the client is made.</summary>
    public sealed class Catalog : Ima2uiObject
    {
        private readonly Action<Diagnostic>? _onWarning;

        public Catalog(BuiltInCatalog which)
        {
            using var turn = Turn.Take();
            Adopt(Native.ima2ui_catalog_built_in(which, out IntPtr handle), handle);
        }

        private Catalog(string json, Action<Diagnostic>? onWarning)
        {
            using var turn = Turn.Take();
            Native.Text text = Turn.Text(json);
            _onWarning = onWarning;
            Registry.Add(Id, this);
            Adopt(Native.ima2ui_catalog_from_schema(text, Callbacks.Warning, Id, out IntPtr handle), handle);
        }

        private Catalog(Catalog start, string id)
        {
            using var turn = Turn.Take();
            Native.Text text = Turn.Text(id);
            Functions.Share(start.Functions);
            Adopt(Native.ima2ui_catalog_extend(start.Handle, text, out IntPtr handle), handle);
        }

        internal FunctionSet Functions { get; } = new();

        /// <summary>Reads a JSON Schema. <c>onWarning</c> hears of keywords that are not enforced.</summary>
        public static Catalog FromSchema(string json, Action<Diagnostic>? onWarning = null) => new(json, onWarning);

        /// <summary>A catalog with a new id that starts with all of this one.</summary>
        public Catalog Extend(string id) => new(this, id);

        /// <summary>The JSON Schema to show an agent, for "v0.8", "v0.9", "v0.9.1", "v1.0" or "1.0".</summary>
        public string Schema(string version)
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_catalog_schema(Handle, Turn.Text(version), out Native.Text json), json);
        }

        /// <summary>Adds a function, or gives a body to one of the schema's. Clients that exist lack it.</summary>
        public void AddFunction(HostFunction function)
        {
            if (function is null) throw new Ima2uiException(Ima2uiStatus.Argument, "The function is null.");
            using var turn = Turn.Take();
            var body = new FunctionBody(function);
            var native = new Native.Function
            {
                Size = Native.SizeOf<Native.Function>(),
                Flags = function.Traits,
                Name = Turn.Text(function.Name),
                Description = Turn.Text(function.Description),
                Parameters = Turn.Text(function.Parameters),
                Returns = Turn.Text(function.Returns),
                Run = function.Run is null ? IntPtr.Zero : Callbacks.Run,
                OnCancel = Callbacks.Cancel,
                User = body.Id,
            };
            Ima2uiStatus status = Native.ima2ui_catalog_add_function(Handle, ref native);
            if (status == Ima2uiStatus.Ok && !IsDisposed) Functions.Add(body);
            Turn.Check(status);
        }

        internal void Warn(in Native.Diagnostic warning) => _onWarning?.Invoke(new Diagnostic(warning));

        private protected override Ima2uiStatus Destroy() => Native.ima2ui_catalog_destroy(Handle);

        private protected override void Release() => Functions.Clear();
    }

    [Flags]
    public enum FunctionTraits
    {
        None = 0,
        /// <summary>For bindings, which get its result on the same frame. It only reads, and answers at once.</summary>
        Immediate = 1 << 0,
        /// <summary>The agent may call it too, and not only a surface.</summary>
        AgentMayCall = 1 << 1,
        /// <summary>It runs only during a click or a key press.</summary>
        NeedsUserActivation = 1 << 2,
        /// <summary>Each call waits for <see cref="Client.Allow"/>.</summary>
        NeedsApproval = 1 << 3,
    }

    /// <summary>A description, parameters or result type that is null stays as the catalog has it.</summary>
    public sealed class HostFunction
    {
        public HostFunction(string name, Action<HostCall> run)
        {
            Name = name;
            Run = run;
        }

        public string Name { get; }
        /// <summary>If it neither answers nor calls <see cref="HostCall.AnswerLater"/>, there is no result.</summary>
        public Action<HostCall> Run { get; }
        public FunctionTraits Traits { get; set; }
        public string? Description { get; set; }
        /// <summary>The JSON Schema of an object.</summary>
        public string? Parameters { get; set; }
        /// <summary>"string", "number", "boolean", "array", "object", "any" or "void".</summary>
        public string? Returns { get; set; }
        /// <summary>A call that was to be answered later has timed out, or its surface or client has gone.</summary>
        public Action<HostCall>? OnCancel { get; set; }
    }

    /// <summary>One call of a host's function, until it is answered or cancelled. Its methods never wait.</summary>
    public sealed class HostCall : IDisposable
    {
        private static readonly ConcurrentDictionary<IntPtr, HostCall> Open = new();
        private readonly IntPtr _handle;
        private readonly Action<HostCall>? _onCancel;
        private volatile bool _answersLater;

        private HostCall(IntPtr handle, Action<HostCall>? onCancel, string arguments, string surfaceId)
        {
            _handle = handle;
            _onCancel = onCancel;
            Arguments = arguments;
            SurfaceId = surfaceId;
        }

        /// <summary>A JSON object.</summary>
        public string Arguments { get; }
        /// <summary>Empty if the agent called without naming a surface.</summary>
        public string SurfaceId { get; }

        /// <summary>Keeps the call open once the function has returned. Call it from the function itself.</summary>
        public void AnswerLater() => _answersLater = true;

        /// <summary>Answers with JSON, or with no result. It gives false if the call was over already.</summary>
        public bool Return(string? json = null)
        {
            using var turn = Turn.Skip();
            return End(Native.ima2ui_call_return(_handle, Turn.Text(json)));
        }

        /// <summary>Answers with an error, which the agent may see. It gives false if the call was over.</summary>
        public bool Fail(string message)
        {
            using var turn = Turn.Skip();
            return End(Native.ima2ui_call_fail(_handle, Turn.MendedText(message.AsSpan())));
        }

        /// <summary>Fails the call if it is still open, so that nothing waits for it.</summary>
        public void Dispose() => Fail("The host gave no answer.");

        internal static Native.Answer Run(FunctionBody body, IntPtr handle, string arguments, string surfaceId)
        {
            var call = new HostCall(handle, body.OnCancel, arguments, surfaceId);
            Open[handle] = call;
            try
            {
                body.Run(call);
            }
            catch (Exception thrown)
            {
                Turn.Hold(thrown);
                // The exception's own words are for the host, and might tell the agent too much.
                call.Fail("The host's function threw an exception.");
            }
            if (call._answersLater && !body.IsImmediate && Open.ContainsKey(handle)) return Native.Answer.Later;
            Open.TryRemove(handle, out _);
            return Native.Answer.Now;
        }

        internal static void Cancel(IntPtr handle)
        {
            if (Open.TryRemove(handle, out HostCall? call)) call._onCancel?.Invoke(call);
        }

        // A call can be cancelled while another thread answers it, so that is no error.
        private bool End(Ima2uiStatus status)
        {
            if (status == Ima2uiStatus.Handle) return false;
            Turn.Check(status);
            Open.TryRemove(_handle, out _);
            return true;
        }
    }

    // ---- The client: it holds the surfaces that an agent describes, and speaks back to the agent ----

    /// <summary>A message for the agent.</summary>
    public sealed class OutboundMessage
    {
        internal OutboundMessage(in Native.Message from)
        {
            Json = from.Json.Read();
            Metadata = from.Metadata.Read();
            SurfaceId = from.SurfaceId.Read();
            ActionName = from.ActionName.ReadOrNull();
            ActionContext = from.ActionContext.ReadOrNull();
        }

        /// <summary>As it goes on the wire.</summary>
        public string Json { get; }
        /// <summary>A JSON object for the transport to send beside it.</summary>
        public string Metadata { get; }
        public string SurfaceId { get; }
        /// <summary>Null unless it is an action.</summary>
        public string? ActionName { get; }
        /// <summary>A JSON object, or null unless it is an action.</summary>
        public string? ActionContext { get; }
    }

    public sealed class ClientOptions
    {
        /// <summary>With none, the client has the three that are built in.</summary>
        public IList<Catalog> Catalogs { get; } = new List<Catalog>();
        /// <summary>Rejects whole any message that the official renderer would refuse.</summary>
        public bool Strict { get; set; }
        /// <summary>A BCP 47 tag, for numbers, dates and plurals. Null for en-US.</summary>
        public string? Locale { get; set; }
        /// <summary>Gets http and https URLs, after a click.</summary>
        public Action<string>? OpenUrl { get; set; }

        internal Native.ClientOptions ToNative(IntPtr user)
        {
            var handles = new IntPtr[Catalogs.Count];
            for (int i = 0; i < handles.Length; ++i) handles[i] = Catalogs[i]?.Handle ?? IntPtr.Zero;
            return new Native.ClientOptions
            {
                Size = Native.SizeOf<Native.ClientOptions>(),
                Flags = Strict ? Native.ClientFlags.Strict : 0,
                Catalogs = Turn.Pin(handles),
                CatalogCount = (nuint)handles.Length,
                Locale = Turn.Text(Locale),
                OnMessage = Callbacks.Message,
                OnDiagnostic = Callbacks.Diagnostic,
                OnProse = Callbacks.Prose,
                OpenUrl = OpenUrl is null ? IntPtr.Zero : Callbacks.OpenUrl,
                User = user,
            };
        }
    }

    public readonly struct ClientCounters
    {
        internal ClientCounters(in Native.Counters from)
        {
            Messages = from.Messages;
            Errors = from.Errors;
            QueuedBytes = from.QueuedBytes;
        }

        /// <summary>Since the client was made. Rejected messages count too.</summary>
        public ulong Messages { get; }
        public ulong Errors { get; }
        /// <summary>What waits for an update.</summary>
        public ulong QueuedBytes { get; }
    }

    /// <summary>Its views and subscriptions go with it, and its open calls are cancelled.</summary>
    public sealed class Client : Ima2uiObject
    {
        private readonly FunctionSet _functions = new();
        private readonly bool _isHeadless;
        private PieceJoiner _pieces;
        private Action<string>? _openUrl;

        public Client(ClientOptions? options = null)
        {
            options ??= new ClientOptions();
            using var turn = Turn.Take();
            Native.ClientOptions native = options.ToNative(Id);
            Keep(options);
            Adopt(Native.ima2ui_client_create(ref native, out IntPtr handle), handle);
        }

        // A headless window's options need the client's id before the window has made the client.
        internal Client(bool isHeadless) => _isHeadless = isHeadless;

        /// <summary>A message for the agent: an action, an error or a function's result.</summary>
        public event Action<OutboundMessage>? OnMessage;
        public event Action<Diagnostic>? OnDiagnostic;
        /// <summary>Text that the agent wrote around its messages.</summary>
        public event Action<string>? OnProse;

        // Dispose waits for this. Otherwise a thread that posts could be the last to hold the client, and would run
        // its cancellations outside a turn.
        internal object Posting { get; } = new();

        public ClientCounters Counters
        {
            get
            {
                using var turn = Turn.Take();
                var counters = new Native.Counters { Size = Native.SizeOf<Native.Counters>() };
                Turn.Check(Native.ima2ui_client_counters(Handle, ref counters));
                return new ClientCounters(counters);
            }
        }

        /// <summary>Takes the next piece of a stream, cut anywhere, even in a surrogate pair. Never waits.</summary>
        public void Post(string text)
        {
            using var turn = Turn.Skip();
            lock (Posting)
            {
                // A full queue takes nothing, so the same piece will come again.
                PieceJoiner pieces = _pieces;
                Turn.Check(Native.ima2ui_client_post(Handle, pieces.Next(text)));
                _pieces = pieces;
            }
        }

        /// <summary>Takes the next bytes of a stream in UTF-8, cut anywhere. Never waits.</summary>
        public void Post(ReadOnlySpan<byte> bytes)
        {
            using var turn = Turn.Skip();
            lock (Posting)
            {
                EndPair();
                Turn.Check(Native.ima2ui_client_post(Handle, Turn.Bytes(bytes)));
            }
        }

        /// <summary>Ends the stream or the agent's turn. Another may follow. Never waits.</summary>
        public void Finish()
        {
            using var turn = Turn.Skip();
            lock (Posting)
            {
                EndPair();
                Turn.Check(Native.ima2ui_client_finish(Handle));
            }
        }

        /// <summary>Call it once a frame. It applies what was posted, and gives true if messages remain.</summary>
        /// <param name="budgetSeconds">About how long it may take. With 0, 0.002.</param>
        public bool Update(double budgetSeconds = 0)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_client_update(Handle, budgetSeconds, out int hasMore));
            return hasMore != 0;
        }

        /// <summary>A JSON array of the ids of the surfaces, in the order of their creation.</summary>
        public string Surfaces()
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_client_surfaces(Handle, out Native.Text json), json);
        }

        /// <summary>The JSON at a path of a surface's data model, or null if it is not there.</summary>
        public string? Read(string surfaceId, string path)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_client_read(Handle, Turn.Text(surfaceId), Turn.Text(path), out Native.Text json));
            return json.ReadOrNull();
        }

        /// <summary>Writes JSON at a path. Null removes what is there.</summary>
        public void Write(string surfaceId, string path, string? json)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_client_write(Handle, Turn.Text(surfaceId), Turn.Text(path), Turn.Text(json)));
        }

        /// <summary>Sends an action as if the user had caused it. The context is a JSON object.</summary>
        public void Dispatch(string surfaceId, string name, string? context = null)
        {
            using var turn = Turn.Take();
            Turn.Check(
                Native.ima2ui_client_dispatch(Handle, Turn.Text(surfaceId), Turn.Text(name), Turn.Text(context)));
        }

        /// <summary>The JSON that a transport sends beside the user's words, for a version such as "v0.9".</summary>
        public string Metadata(string version)
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_client_metadata(Handle, Turn.Text(version), out Native.Text json), json);
        }

        /// <summary>Calls back whenever <see cref="Read"/> would give something new, now or later.</summary>
        public Subscription Watch(string surfaceId, string path, Action<DataChange> onChange) =>
            new(this, surfaceId, path, onChange);

        /// <summary>While the subscription lives, agents cannot change that value. The host and the user can.</summary>
        public Subscription MakeReadOnly(string surfaceId, string path) => new(this, surfaceId, path);

        /// <summary>All surfaces with their data and view state, without what is in obscured fields.</summary>
        public string Save()
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_client_save(Handle, out Native.Text saved), saved);
        }

        /// <summary>Replaces the surfaces with saved ones, or throws and changes nothing.</summary>
        public void Restore(string saved)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_client_restore(Handle, Turn.Text(saved)));
        }

        /// <summary>The calls that wait for the user, as [{id, name, description, arguments, surfaceId}].</summary>
        public string Approvals()
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_client_approvals(Handle, out Native.Text json), json);
        }

        public void Allow(ulong approvalId)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_client_allow(Handle, approvalId));
        }

        public void Deny(ulong approvalId)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_client_deny(Handle, approvalId));
        }

        internal void BelongTo(Headless headless, ClientOptions options)
        {
            Keep(options);
            Adopt(Native.ima2ui_headless_client(headless.Handle, out IntPtr handle), handle, headless);
        }

        internal void Send(in Native.Message message) => OnMessage?.Invoke(new OutboundMessage(message));

        internal void Report(in Native.Diagnostic diagnostic) => OnDiagnostic?.Invoke(new Diagnostic(diagnostic));

        internal void Say(Native.Text prose) => OnProse?.Invoke(prose.Read());

        internal void Open(Native.Text url) => _openUrl?.Invoke(url.Read());

        private protected override bool GoesWithOwner => _isHeadless;

        private protected override Ima2uiStatus Destroy()
        {
            lock (Posting) return Native.ima2ui_client_destroy(Handle);
        }

        private protected override void Release() => _functions.Clear();

        private void Keep(ClientOptions options)
        {
            _openUrl = options.OpenUrl;
            foreach (Catalog? catalog in options.Catalogs)
            {
                // The library refuses a null one.
                if (catalog is not null) _functions.Share(catalog.Functions);
            }
        }

        // Half a pair must not wait for the next stream.
        private void EndPair()
        {
            if (!_pieces.HasHalf) return;
            Turn.Check(Native.ima2ui_client_post(Handle, Turn.Text("\uFFFD")));
            _pieces = default;
        }
    }

    public enum ChangeAuthor { User = 0, Agent = 1, Host = 2 }

    /// <summary>A drag, or the typing in one field, begins, continues and ends. Any other change is whole.</summary>
    public enum ChangePhase { Whole = 0, Begins = 1, Continues = 2, Ends = 3 }

    public readonly struct DataChange
    {
        internal DataChange(in Native.Change from)
        {
            Author = from.Author;
            Phase = from.Phase;
            Value = from.Value.ReadOrNull();
            Before = from.Before.ReadOrNull();
        }

        public ChangeAuthor Author { get; }
        public ChangePhase Phase { get; }
        /// <summary>JSON, or null for nothing.</summary>
        public string? Value { get; }
        /// <summary>JSON, or null for nothing. When a gesture ends, it is from before the gesture began.</summary>
        public string? Before { get; }
    }

    /// <summary>It holds until it, or its client, is disposed.</summary>
    public sealed class Subscription : Ima2uiObject
    {
        private readonly Action<DataChange>? _onChange;

        internal Subscription(Client client, string surfaceId, string path, Action<DataChange> onChange)
        {
            using var turn = Turn.Take();
            _onChange = onChange;
            IntPtr callback = onChange is null ? IntPtr.Zero : Callbacks.Change;
            Ima2uiStatus status = Native.ima2ui_client_watch(
                client.Handle, Turn.Text(surfaceId), Turn.Text(path), callback, Id, out IntPtr handle);
            Adopt(status, handle, client);
        }

        internal Subscription(Client client, string surfaceId, string path)
        {
            using var turn = Turn.Take();
            Ima2uiStatus status = Native.ima2ui_client_make_read_only(
                client.Handle, Turn.Text(surfaceId), Turn.Text(path), out IntPtr handle);
            Adopt(status, handle, client);
        }

        internal void Tell(in Native.Change change) => _onChange?.Invoke(new DataChange(change));

        private protected override Ima2uiStatus Destroy() => Native.ima2ui_subscription_destroy(Handle);
    }

    // ---- The look, of a view or of a headless window ----

    public enum LookTheme { Dark = 0, Light = 1, ImGui = 2 }

    public sealed class Look
    {
        public LookTheme Theme { get; set; }
        /// <summary>The surfaces reach the edges.</summary>
        public bool NoMargin { get; set; }
        /// <summary>Lets pictures and clips load from any server, which then learns that they are shown.</summary>
        public bool AllowRemoteMedia { get; set; }
        /// <summary>"parchment", "sci-fi" or a skin's file.</summary>
        public string? Skin { get; set; }
        /// <summary>In place of <see cref="Skin"/>, what such a file holds.</summary>
        public string? SkinJson { get; set; }
        /// <summary>Relative URLs start here, and no file outside it is read. With null, none is read at all.</summary>
        public string? MediaFolder { get; set; }
        /// <summary>Where the fonts and skins are. By default share/ima2ui, beside the library's folder.</summary>
        public string? ResourceFolder { get; set; }

        internal IntPtr Pin() => Turn.PinOne(new Native.Look
        {
            Size = Native.SizeOf<Native.Look>(),
            Flags = (NoMargin ? Native.LookFlags.NoMargin : 0) |
                (AllowRemoteMedia ? Native.LookFlags.AllowRemoteMedia : 0),
            Theme = Theme,
            Skin = Turn.Text(Skin),
            SkinJson = Turn.Text(SkinJson),
            MediaFolder = Turn.Text(MediaFolder),
            ResourceFolder = Turn.Text(ResourceFolder),
        });
    }

    // ---- The view: a rectangle that shows a client's surfaces. All its sizes and positions are in pixels ----

    /// <summary>A panel fills the view and scrolls. An overlay is one surface, pinned to a place of the view.</summary>
    public enum ViewPlacement
    {
        Panel = 0,
        OverlayTopLeft = 1,
        OverlayTop = 2,
        OverlayTopRight = 3,
        OverlayLeft = 4,
        OverlayCenter = 5,
        OverlayRight = 6,
        OverlayBottomLeft = 7,
        OverlayBottom = 8,
        OverlayBottomRight = 9,
    }

    public enum PictureState
    {
        /// <summary>The library loads it, if the look allows that.</summary>
        NotMine = 0,
        Loading = 1,
        Ready = 2,
        Failed = 3,
    }

    /// <summary>The host's answer about a picture. The default leaves it to the library.</summary>
    public struct ViewPicture
    {
        public PictureState State { get; set; }
        /// <summary>Any number. It comes back in the commands that draw the picture.</summary>
        public ulong Texture { get; set; }
        public int Width { get; set; }
        public int Height { get; set; }
        /// <summary>With the next three, the part of the texture to show. With all four 0, the whole.</summary>
        public float U0 { get; set; }
        public float V0 { get; set; }
        public float U1 { get; set; }
        public float V1 { get; set; }
        /// <summary>For <see cref="View.DrawPixels"/> alone: the whole texture as RGBA, in rows from the top.</summary>
        public byte[]? Pixels { get; set; }

        public static ViewPicture Ready(ulong texture, int width, int height, byte[]? pixels = null) =>
            new() { State = PictureState.Ready, Texture = texture, Width = width, Height = height, Pixels = pixels };
    }

    public sealed class ViewOptions
    {
        public ViewPlacement Placement { get; set; }
        /// <summary>Null for all surfaces. An overlay needs one.</summary>
        public string? SurfaceId { get; set; }
        /// <summary>Nothing is drawn behind the surfaces.</summary>
        public bool NoBackground { get; set; }
        /// <summary>It takes no input.</summary>
        public bool Passive { get; set; }
        public Look? Look { get; set; }
        /// <summary>Gets the URL of each picture in view, on each frame. It must not wait, and only reads.</summary>
        public Func<string, ViewPicture>? GetPicture { get; set; }
        /// <summary>Only reads. Without this and the next, the view has a clipboard of its own.</summary>
        public Func<string?>? GetClipboard { get; set; }
        /// <summary>Only reads.</summary>
        public Action<string>? SetClipboard { get; set; }
    }

    public enum ViewButton { Left = 0, Right = 1, Middle = 2 }

    /// <summary>Keys are for moving and for shortcuts. What they type goes to <see cref="View.Text"/>.</summary>
    public enum ViewKey
    {
        Ctrl = 1, Shift, Alt, Super, Tab, Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete,
        Backspace, Space, Enter, Escape, Plus, Minus,
        A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    }

    /// <summary>The four buttons go by their place: south is A on an Xbox pad. The stick is the left one.</summary>
    public enum ViewPad
    {
        South = 0, East, West, North, Left, Right, Up, Down, LeftShoulder, RightShoulder, LeftTrigger, RightTrigger,
        StickLeft, StickRight, StickUp, StickDown,
    }

    public enum ViewCursor { Arrow = 0, Text = 1, Hand = 2, ResizeAcross = 3, ResizeUpDown = 4 }

    /// <summary>20 bytes, which a vertex buffer can take as they are.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ViewVertex
    {
        /// <summary>From the view's top left, and from the texture's.</summary>
        public readonly float X, Y, U, V;
        /// <summary>The texture is multiplied by this. Neither has its alpha multiplied in.</summary>
        public readonly byte R, G, B, A;
    }

    /// <summary>Triangles to draw with one texture, with alpha blending and no culling or depth test.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ViewCommand
    {
        public readonly ulong Texture;
        private readonly Native.CommandFlags _flags;
        /// <summary>A range of the frame's indices. Each index counts from the frame's first vertex.</summary>
        public readonly int FirstIndex, IndexCount;
        /// <summary>The scissor. It is never empty, and lies within the view.</summary>
        public readonly int ClipX, ClipY, ClipWidth, ClipHeight;

        /// <summary>The texture is from a <see cref="ViewPicture"/>, and not one of the view's.</summary>
        public bool IsHostTexture => (_flags & Native.CommandFlags.HostTexture) != 0;
        /// <summary>Sample the nearest texel, and do not blend between them.</summary>
        public bool IsNearest => (_flags & Native.CommandFlags.Nearest) != 0;
    }

    public enum TextureAction
    {
        /// <summary>In place of any that the host has under this id. The part is the whole.</summary>
        Create = 0,
        Update = 1,
        /// <summary>This frame no longer uses it. Only the id is set.</summary>
        Destroy = 2,
    }

    public readonly struct ViewTextureUpdate
    {
        private readonly Native.TextureUpdate _update;
        private readonly ReadOnlyMemory<byte> _pixels;

        internal ViewTextureUpdate(in Native.TextureUpdate update, ReadOnlyMemory<byte> pixels)
        {
            _update = update;
            _pixels = pixels;
        }

        /// <summary>Counted from 1 in each view.</summary>
        public ulong Texture => _update.Texture;
        public TextureAction Action => _update.Action;
        public int Width => _update.Width;
        public int Height => _update.Height;
        /// <summary>With the next three, what has changed.</summary>
        public int PartX => _update.PartX;
        public int PartY => _update.PartY;
        public int PartWidth => _update.PartWidth;
        public int PartHeight => _update.PartHeight;
        /// <summary>The whole texture as RGBA, in rows from the top with no gaps.</summary>
        public ReadOnlySpan<byte> Pixels => _pixels.Span;
    }

    /// <summary>
    /// What to draw. Each span is copied when it is first read, into an array that the view uses again. Asking for one
    /// after the view's next frame, or after its Dispose, throws.
    /// </summary>
    public readonly struct ViewFrame
    {
        private readonly View? _view;
        private readonly long _number;
        private readonly Native.FrameFlags _flags;

        internal ViewFrame(View view, long number, in Native.Frame frame)
        {
            _view = view;
            _number = number;
            _flags = frame.Flags;
            Cursor = frame.Cursor;
            CaretX = frame.CaretX;
            CaretY = frame.CaretY;
            CaretHeight = frame.CaretHeight;
            ContentHeight = frame.ContentHeight;
        }

        /// <summary>If false, what the host drew last time still holds.</summary>
        public bool Changed => (_flags & Native.FrameFlags.Changed) != 0;
        /// <summary>The game should leave the mouse alone. Give the view all input anyway.</summary>
        public bool WantsMouse => (_flags & Native.FrameFlags.WantsMouse) != 0;
        /// <summary>The game should leave the keys and the pad alone.</summary>
        public bool WantsKeys => (_flags & Native.FrameFlags.WantsKeys) != 0;
        /// <summary>A field is being typed in, so start the system's text input, or show a keyboard.</summary>
        public bool WantsText => (_flags & Native.FrameFlags.WantsText) != 0;
        /// <summary>In an overlay, the user has pressed Escape or the pad's east with nothing to cancel.</summary>
        public bool WantsToClose => (_flags & Native.FrameFlags.WantsToClose) != 0;
        public ViewCursor Cursor { get; }
        /// <summary>With the next two, the caret's top and height for an input method, while it wants text.</summary>
        public float CaretX { get; }
        public float CaretY { get; }
        public float CaretHeight { get; }
        /// <summary>How high a panel would have to be for its surfaces.</summary>
        public float ContentHeight { get; }

        /// <summary>A host that draws triangles applies these first, in order, on every frame.</summary>
        public ReadOnlySpan<ViewTextureUpdate> TextureUpdates => Arrays.TextureUpdates(_number);
        public ReadOnlySpan<ViewVertex> Vertices => Arrays.Vertices(_number);
        public ReadOnlySpan<int> Indices => Arrays.Indices(_number);
        public ReadOnlySpan<ViewCommand> Commands => Arrays.Commands(_number);

        private FrameArrays Arrays => _view?.Arrays ?? throw FrameArrays.Over();
    }

    /// <summary>Input is queued, and none is lost: a press and its release between two frames take two.</summary>
    public sealed class View : Ima2uiObject
    {
        private readonly Func<string, ViewPicture>? _getPicture;
        private readonly Func<string?>? _getClipboard;
        private readonly Action<string>? _setClipboard;
        private readonly RepeatedTexts _urls = new();
        // The pixels of pictures and pasted text, which the library reads after their callbacks have returned.
        private readonly List<GCHandle> _lent = new();
        private PieceJoiner _typed;
        private int _framesRunning;

        public View(Client client, ViewOptions? options = null)
        {
            options ??= new ViewOptions();
            _getPicture = options.GetPicture;
            _getClipboard = options.GetClipboard;
            _setClipboard = options.SetClipboard;
            using var turn = Turn.Take();
            var native = new Native.ViewOptions
            {
                Size = Native.SizeOf<Native.ViewOptions>(),
                Flags = (options.NoBackground ? Native.ViewFlags.NoBackground : 0) |
                    (options.Passive ? Native.ViewFlags.Passive : 0),
                Placement = options.Placement,
                SurfaceId = Turn.Text(options.SurfaceId),
                Look = options.Look?.Pin() ?? IntPtr.Zero,
                GetPicture = _getPicture is null ? IntPtr.Zero : Callbacks.Picture,
                GetClipboard = _getClipboard is null ? IntPtr.Zero : Callbacks.Paste,
                SetClipboard = _setClipboard is null ? IntPtr.Zero : Callbacks.Copy,
                User = Id,
            };
            IntPtr owner = client?.Handle ?? IntPtr.Zero;
            Adopt(Native.ima2ui_view_create(owner, ref native, out IntPtr handle), handle, client);
        }

        internal FrameArrays Arrays { get; } = new();

        /// <summary>From the view's top left. It may be outside the view.</summary>
        public void MouseMove(float x, float y)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_mouse_move(Handle, x, y));
        }

        public void MouseLeave()
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_mouse_leave(Handle));
        }

        public void MouseButton(ViewButton button, bool isDown)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_mouse_button(Handle, button, isDown ? 1 : 0));
        }

        /// <summary>In notches. A positive y scrolls up, and a positive x to the left.</summary>
        public void MouseWheel(float x, float y)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_mouse_wheel(Handle, x, y));
        }

        public void Key(ViewKey key, bool isDown)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_key(Handle, key, isDown ? 1 : 0));
        }

        /// <summary>What the user has typed. The halves of a surrogate pair may come in two calls.</summary>
        public void Text(string text)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_text(Handle, _typed.Next(text)));
        }

        /// <summary>From 0 at rest to 1.</summary>
        public void Pad(ViewPad input, float amount)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_pad(Handle, input, amount));
        }

        /// <summary>Gives or takes the keys and the pad without a click. Taking them releases what is held.</summary>
        public void Focus(bool hasFocus)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_focus(Handle, hasFocus ? 1 : 0));
        }

        /// <summary>Takes the input and lays out. It does not update the client.</summary>
        /// <param name="width">From 1 to 16384.</param>
        /// <param name="height">From 1 to 16384.</param>
        /// <param name="scale">Of text and controls, from 0.5 to 8.</param>
        /// <param name="time">In seconds, on any clock.</param>
        public ViewFrame Frame(int width, int height, float scale, double time)
        {
            using var turn = Turn.Take();
            var frame = new Native.Frame { Size = Native.SizeOf<Native.Frame>() };
            int lentBefore = _lent.Count;
            Arrays.End();
            ++_framesRunning;
            Ima2uiStatus status = Native.ima2ui_view_frame(Handle, width, height, scale, time, ref frame);
            if (--_framesRunning == 0)
            {
                _urls.EndRound();
                if (IsDisposed) TakeBack(_lent.Count);
                else if (status == Ima2uiStatus.Ok) TakeBack(lentBefore);
            }
            bool hasFrame = status == Ima2uiStatus.Ok && !IsDisposed;
            // The host will get the exception in place of this frame, and would miss its textures.
            if (hasFrame && Turn.IsHolding) _ = Native.ima2ui_view_resend_textures(Handle);
            Turn.Check(status);
            // If a callback has disposed the view, the frame is empty.
            if (!hasFrame) frame = default;
            return new ViewFrame(this, Arrays.Begin(frame), frame);
        }

        /// <summary>
        /// For a host that draws no triangles: draws the last frame on the processor. It needs four bytes for each of
        /// that frame's pixels. They become RGBA in rows from the top, with the alpha multiplied in.
        /// </summary>
        public void DrawPixels(Span<byte> pixels)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_pixels(Handle, ref MemoryMarshal.GetReference(pixels), (nuint)pixels.Length));
        }

        /// <summary>After a lost device: the next frame creates each texture again, and counts as changed.</summary>
        public void ResendTextures()
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_view_resend_textures(Handle));
        }

        internal void FindPicture(Native.Text url, ref Native.Picture answer)
        {
            ViewPicture picture = _getPicture?.Invoke(_urls.Read(url)) ?? default;
            if (picture.Pixels is { } pixels)
            {
                // The library has no way to know how long the array is.
                if (pixels.Length / 4 < (long)picture.Width * picture.Height)
                {
                    throw new Ima2uiException(Ima2uiStatus.Argument, "A picture needs four bytes for each pixel.");
                }
                answer.Pixels = Lend(pixels);
            }
            answer.State = picture.State;
            answer.Texture = picture.Texture;
            answer.Width = picture.Width;
            answer.Height = picture.Height;
            answer.U0 = picture.U0;
            answer.V0 = picture.V0;
            answer.U1 = picture.U1;
            answer.V1 = picture.V1;
        }

        internal void Paste(ref Native.Text text)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(_getClipboard?.Invoke() ?? "");
            text = new Native.Text(Lend(bytes), bytes.Length);
        }

        internal void Copy(Native.Text text) => _setClipboard?.Invoke(text.Read());

        private protected override Ima2uiStatus Destroy() => Native.ima2ui_view_destroy(Handle);

        private protected override void Release()
        {
            Arrays.End();
            if (_framesRunning == 0) TakeBack(_lent.Count);
        }

        private IntPtr Lend(byte[] bytes)
        {
            var pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            _lent.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        private void TakeBack(int count)
        {
            for (int i = 0; i < count; ++i) _lent[i].Free();
            _lent.RemoveRange(0, count);
        }
    }

    // ---- Headless: a window without a display, for tests ----

    /// <summary>By default the window is 480 wide and as tall as its surfaces, at a scale of 1.</summary>
    public sealed class HeadlessOptions
    {
        /// <summary>Before scaling, as the height is.</summary>
        public float Width { get; set; }
        public float Height { get; set; }
        public float Scale { get; set; }
        public ClientOptions? Client { get; set; }
        public Look? Look { get; set; }
    }

    /// <summary>It does what the program's check, dump and render do.</summary>
    public sealed class Headless : Ima2uiObject
    {
        public Headless(HeadlessOptions? options = null)
        {
            options ??= new HeadlessOptions();
            ClientOptions client = options.Client ?? new ClientOptions();
            using var turn = Turn.Take();
            var native = new Native.HeadlessOptions
            {
                Size = Native.SizeOf<Native.HeadlessOptions>(),
                Width = options.Width,
                Height = options.Height,
                Scale = options.Scale,
                Client = Turn.PinOne(client.ToNative(Client.Id)),
                Look = options.Look?.Pin() ?? IntPtr.Zero,
            };
            Adopt(Native.ima2ui_headless_create(ref native, out IntPtr handle), handle);
            Client.BelongTo(this, client);
        }

        /// <summary>It goes with the window, and its own Dispose does nothing.</summary>
        public Client Client { get; } = new(isHeadless: true);

        /// <summary>Plays a whole stream, in any form that a client reads, with the steps in it.</summary>
        public void Load(string stream)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_headless_load(Handle, Turn.MendedText(stream.AsSpan())));
        }

        /// <summary>The same for UTF-8, such as a file holds.</summary>
        public void Load(ReadOnlySpan<byte> stream)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_headless_load(Handle, Turn.Bytes(stream)));
        }

        /// <summary>Ends the agent's turn. What has not arrived by then is a problem.</summary>
        public void Finish()
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_headless_finish(Handle));
        }

        /// <summary>Plays a user's step, such as {"click": "save"}, or checks an expectation.</summary>
        public void Step(string json)
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_headless_step(Handle, Turn.Text(json)));
        }

        /// <summary>What <c>ima2ui dump</c> prints. With the layout, each node that is laid out has a "rect".</summary>
        public string Dump(bool withLayout = false)
        {
            using var turn = Turn.Take();
            Native.DumpFlags flags = withLayout ? Native.DumpFlags.Layout : 0;
            return Turn.Read(Native.ima2ui_headless_dump(Handle, flags, out Native.Text json), json);
        }

        /// <summary>What <c>ima2ui check --json</c> prints.</summary>
        public string Problems()
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_headless_problems(Handle, out Native.Text json), json);
        }

        /// <summary>A JSON array of all messages for the agent so far.</summary>
        public string Outbound()
        {
            using var turn = Turn.Take();
            return Turn.Read(Native.ima2ui_headless_outbound(Handle, out Native.Text json), json);
        }

        /// <summary>What <c>ima2ui render</c> writes: the bytes of a PNG file.</summary>
        public byte[] Png()
        {
            using var turn = Turn.Take();
            Turn.Check(Native.ima2ui_headless_png(Handle, out Native.Text png));
            var bytes = new byte[png.Length];
            png.CopyTo(bytes);
            return bytes;
        }

        private protected override Ima2uiStatus Destroy()
        {
            lock (Client.Posting) return Native.ima2ui_headless_destroy(Handle);
        }
    }

    // ---- The rest is private: how calls, callbacks and memory cross into C ----

    // The span of one call into the library. It keeps the arguments pinned, and holds what callbacks throw.
    //
    // The library takes turns by itself. This lock lasts a little longer, so that no other thread can dispose a view
    // while its frame is copied, and it guards all the bookkeeping here.
    internal readonly ref struct Turn
    {
        internal static readonly object Lock = new();
        private static readonly UTF8Encoding Exact = new(false, throwOnInvalidBytes: true);
        [ThreadStatic] private static List<(GCHandle Pin, int Rented)>? _pins;
        [ThreadStatic] private static ExceptionDispatchInfo? _held;
        private readonly ExceptionDispatchInfo? _heldOutside;
        private readonly int _pinsOutside;
        private readonly bool _isLocked;

        private Turn(bool isLocked)
        {
            _pinsOutside = Pins.Count;
            _isLocked = isLocked;
            if (isLocked) Monitor.Enter(Lock);
            // What an earlier callback threw belongs to the outer call, and not to one that a later callback makes.
            _heldOutside = _held;
            _held = null;
        }

        public static bool IsHolding => _held is not null;

        private static List<(GCHandle Pin, int Rented)> Pins => _pins ??= new();

        public static Turn Take() => new(isLocked: true);

        // For the calls that never wait.
        public static Turn Skip() => new(isLocked: false);

        // The first is kept, since it is the likeliest cause of any others.
        public static void Hold(Exception thrown) => _held ??= ExceptionDispatchInfo.Capture(thrown);

        public static void Check(Ima2uiStatus status)
        {
            _held?.Throw();
            if (status != Ima2uiStatus.Ok) throw new Ima2uiException(status, Native.ima2ui_last_error().Read());
        }

        public static string Read(Ima2uiStatus status, Native.Text text)
        {
            Check(status);
            return text.Read();
        }

        // For names and JSON, where a changed character would be another name or value.
        public static Native.Text Text(string? text)
        {
            try
            {
                return Encode(text.AsSpan(), Exact);
            }
            catch (EncoderFallbackException)
            {
                throw new Ima2uiException(Ima2uiStatus.Argument, "A string has half of a surrogate pair.");
            }
        }

        // For what people and models write: half of a surrogate pair becomes U+FFFD.
        public static Native.Text MendedText(ReadOnlySpan<char> text) => Encode(text, Encoding.UTF8);

        public static Native.Text Bytes(ReadOnlySpan<byte> bytes)
        {
            if (bytes.IsEmpty) return default;
            bytes.CopyTo(Rent(bytes.Length, out Native.Text text));
            return text;
        }

        public static IntPtr Pin<T>(T[] items) where T : unmanaged => items.Length == 0 ? IntPtr.Zero : Pin(items, 0);

        public static IntPtr PinOne<T>(T item) where T : unmanaged => Pin(new[] { item });

        public void Dispose()
        {
            _held = _heldOutside;
            if (_isLocked) Monitor.Exit(Lock);
            List<(GCHandle Pin, int Rented)> pins = Pins;
            for (int i = pins.Count - 1; i >= _pinsOutside; --i)
            {
                (GCHandle pin, int rented) = pins[i];
                pins.RemoveAt(i);
                var bytes = rented > 0 ? pin.Target as byte[] : null;
                pin.Free();
                if (bytes is null) continue;
                // It may have held a password, and the pool is the whole program's.
                Array.Clear(bytes, 0, rented);
                ArrayPool<byte>.Shared.Return(bytes);
            }
        }

        private static Native.Text Encode(ReadOnlySpan<char> characters, Encoding encoding)
        {
            if (characters.IsEmpty) return default;
            encoding.GetBytes(characters, Rent(encoding.GetByteCount(characters), out Native.Text text));
            return text;
        }

        private static byte[] Rent(int length, out Native.Text text)
        {
            byte[] bytes = ArrayPool<byte>.Shared.Rent(length);
            text = new Native.Text(Pin(bytes, length), length);
            return bytes;
        }

        private static IntPtr Pin(Array items, int rented)
        {
            var pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            Pins.Add((pin, rented));
            return pin.AddrOfPinnedObject();
        }
    }

    // Callbacks find their objects here, within a turn. Unlike a GCHandle, an id is never used twice, so one that
    // outlives its object finds nothing.
    internal static class Registry
    {
        private static readonly Dictionary<long, object> Objects = new();
        private static long _lastId;

        static Registry()
        {
            // Unity's editor keeps the library loaded while it replaces the scripts' domain. The default domain is
            // never unloaded, and a handler there would keep Godot's editor from unloading the assembly.
            if (!AppDomain.CurrentDomain.IsDefaultAppDomain()) AppDomain.CurrentDomain.DomainUnload += OnUnload;
        }

        public static IntPtr NewId() => (nint)Interlocked.Increment(ref _lastId);

        public static void Add(IntPtr id, object target) => Objects[id.ToInt64()] = target;

        public static void Remove(IntPtr id) => Objects.Remove(id.ToInt64());

        public static T? Find<T>(IntPtr id) where T : class =>
            Objects.TryGetValue(id.ToInt64(), out object? found) ? found as T : null;

        public static List<Ima2uiObject> All()
        {
            var all = new List<Ima2uiObject>();
            foreach (object each in Objects.Values)
            {
                if (each is Ima2uiObject disposable) all.Add(disposable);
            }
            return all;
        }

        private static void OnUnload(object? sender, EventArgs arguments)
        {
            // No caller is left to get the exception, and it would stop the unloading.
            try { Ima2uiLibrary.DisposeAll(); }
            catch (Exception thrown) { Console.Error.WriteLine(thrown); }
        }
    }

    // A host's function as it was when it was added.
    internal sealed class FunctionBody
    {
        public FunctionBody(HostFunction function)
        {
            Run = function.Run;
            OnCancel = function.OnCancel;
            IsImmediate = (function.Traits & FunctionTraits.Immediate) != 0;
        }

        public IntPtr Id { get; } = Registry.NewId();
        public Action<HostCall> Run { get; }
        public Action<HostCall>? OnCancel { get; }
        public bool IsImmediate { get; }
        public int Holders { get; set; }
    }

    // The functions of a catalog or a client. Each lives until the last of those that have it is disposed.
    internal sealed class FunctionSet
    {
        private readonly List<FunctionBody> _bodies = new();

        public void Add(FunctionBody body)
        {
            _bodies.Add(body);
            if (body.Holders++ == 0) Registry.Add(body.Id, body);
        }

        public void Share(FunctionSet other)
        {
            foreach (FunctionBody body in other._bodies) Add(body);
        }

        public void Clear()
        {
            foreach (FunctionBody body in _bodies)
            {
                if (--body.Holders == 0) Registry.Remove(body.Id);
            }
            _bodies.Clear();
        }
    }

    // Text that comes in pieces. If one ends in the first half of a surrogate pair, that waits for the next.
    internal struct PieceJoiner
    {
        private char _half;

        public readonly bool HasHalf => _half != '\0';

        public Native.Text Next(string? piece)
        {
            ReadOnlySpan<char> text = (HasHalf ? _half + piece : piece).AsSpan();
            _half = !text.IsEmpty && char.IsHighSurrogate(text[text.Length - 1]) ? text[text.Length - 1] : '\0';
            return Turn.MendedText(HasHalf ? text.Slice(0, text.Length - 1) : text);
        }
    }

    // An idle view asks for the same URLs in the same order on each frame, so their strings are made once.
    internal sealed class RepeatedTexts
    {
        private readonly List<(byte[] Bytes, string Text)> _known = new();
        private byte[] _scratch = Array.Empty<byte>();
        private int _next;

        public string Read(Native.Text text)
        {
            if (_scratch.Length < text.Length) _scratch = new byte[text.Length];
            text.CopyTo(_scratch);
            ReadOnlySpan<byte> bytes = _scratch.AsSpan(0, text.Length);
            if (_next == _known.Count) _known.Add((Array.Empty<byte>(), ""));
            if (!bytes.SequenceEqual(_known[_next].Bytes)) _known[_next] = (bytes.ToArray(), text.Read());
            return _known[_next++].Text;
        }

        public void EndRound()
        {
            _known.RemoveRange(_next, _known.Count - _next);
            _next = 0;
        }
    }

    // Copies of a frame's arrays. A span of the library's own memory would need unsafe code, and nothing could stop a
    // host from reading it after the next frame had freed it.
    internal sealed class FrameArrays
    {
        private Copy _vertices, _indices, _commands, _updates;
        private ViewTextureUpdate[] _textures = Array.Empty<ViewTextureUpdate>();
        private byte[] _pixels = Array.Empty<byte>();
        private Native.Frame _frame;
        private long _number, _texturesNumber;

        public static Ima2uiException Over() =>
            new(Ima2uiStatus.Handle, "The frame is over: its view has begun another, or is disposed.");

        public long Begin(in Native.Frame frame)
        {
            _frame = frame;
            return ++_number;
        }

        public void End() => ++_number;

        public ReadOnlySpan<ViewVertex> Vertices(long number)
        {
            lock (Turn.Lock) return _vertices.Of<ViewVertex>(Current(number), _frame.Vertices, _frame.VertexCount);
        }

        public ReadOnlySpan<int> Indices(long number)
        {
            lock (Turn.Lock) return _indices.Of<int>(Current(number), _frame.Indices, _frame.IndexCount);
        }

        public ReadOnlySpan<ViewCommand> Commands(long number)
        {
            lock (Turn.Lock) return _commands.Of<ViewCommand>(Current(number), _frame.Commands, _frame.CommandCount);
        }

        public ReadOnlySpan<ViewTextureUpdate> TextureUpdates(long number)
        {
            lock (Turn.Lock)
            {
                ReadOnlySpan<Native.TextureUpdate> updates = _updates.Of<Native.TextureUpdate>(
                    Current(number), _frame.TextureUpdates, _frame.TextureUpdateCount);
                if (_texturesNumber != number) CopyTextures(updates);
                _texturesNumber = number;
                return _textures.AsSpan(0, updates.Length);
            }
        }

        private static int PixelBytes(in Native.TextureUpdate update) =>
            update.Pixels == IntPtr.Zero ? 0 : checked(update.Width * update.Height * 4);

        private long Current(long number) => number == _number ? number : throw Over();

        private void CopyTextures(ReadOnlySpan<Native.TextureUpdate> updates)
        {
            int total = 0;
            foreach (Native.TextureUpdate update in updates) total = checked(total + PixelBytes(update));
            if (_pixels.Length < total) _pixels = new byte[total];
            if (_textures.Length < updates.Length) _textures = new ViewTextureUpdate[updates.Length];
            for (int i = 0, start = 0; i < updates.Length; ++i)
            {
                int length = PixelBytes(updates[i]);
                if (length > 0) Marshal.Copy(updates[i].Pixels, _pixels, start, length);
                _textures[i] = new ViewTextureUpdate(updates[i], _pixels.AsMemory(start, length));
                start += length;
            }
        }

        private struct Copy
        {
            private byte[]? _bytes;
            private long _number;

            public ReadOnlySpan<T> Of<T>(long number, IntPtr items, nuint count) where T : unmanaged
            {
                if (count == 0) return default;
                int length = checked((int)count * (int)Native.SizeOf<T>());
                // With room to grow, so that a streaming panel does not need a new array on each frame.
                if (_bytes is null || _bytes.Length < length) _bytes = new byte[checked(length + length / 2)];
                if (_number != number) Marshal.Copy(items, _bytes, 0, length);
                _number = number;
                return MemoryMarshal.Cast<byte, T>(_bytes.AsSpan(0, length));
            }
        }
    }

    // What the library calls. Ahead-of-time compilers need these to be static, and none may let an exception into C.
    internal static class Callbacks
    {
        // A function pointer does not keep its delegate alive.
        private static readonly List<Delegate> Kept = new();

        public static readonly IntPtr Warning = Keep<DiagnosticCallback>(OnWarning);
        public static readonly IntPtr Run = Keep<FunctionCallback>(OnRun);
        public static readonly IntPtr Cancel = Keep<CancelCallback>(OnCancel);
        public static readonly IntPtr Message = Keep<MessageCallback>(OnMessage);
        public static readonly IntPtr Diagnostic = Keep<DiagnosticCallback>(OnDiagnostic);
        public static readonly IntPtr Prose = Keep<TextCallback>(OnProse);
        public static readonly IntPtr OpenUrl = Keep<TextCallback>(OnOpenUrl);
        public static readonly IntPtr Change = Keep<ChangeCallback>(OnChange);
        public static readonly IntPtr Picture = Keep<PictureCallback>(OnPicture);
        public static readonly IntPtr Paste = Keep<PasteCallback>(OnPaste);
        public static readonly IntPtr Copy = Keep<TextCallback>(OnCopy);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void DiagnosticCallback(IntPtr user, ref Native.Diagnostic diagnostic);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void TextCallback(IntPtr user, Native.Text text);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Native.Answer FunctionCallback(
            IntPtr user, IntPtr call, Native.Text arguments, Native.Text surfaceId);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void CancelCallback(IntPtr user, IntPtr call);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void MessageCallback(IntPtr user, ref Native.Message message);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ChangeCallback(IntPtr user, ref Native.Change change);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PictureCallback(IntPtr user, Native.Text url, ref Native.Picture picture);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PasteCallback(IntPtr user, ref Native.Text text);

        private static IntPtr Keep<T>(T callback) where T : Delegate
        {
            Kept.Add(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        [MonoPInvokeCallback(typeof(FunctionCallback))]
        private static Native.Answer OnRun(IntPtr user, IntPtr call, Native.Text arguments, Native.Text surfaceId)
        {
            try
            {
                FunctionBody? body = Registry.Find<FunctionBody>(user);
                if (body is not null) return HostCall.Run(body, call, arguments.Read(), surfaceId.Read());
            }
            catch (Exception thrown) { Turn.Hold(thrown); }
            return Native.Answer.Now;
        }

        [MonoPInvokeCallback(typeof(CancelCallback))]
        private static void OnCancel(IntPtr user, IntPtr call)
        {
            try { HostCall.Cancel(call); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(DiagnosticCallback))]
        private static void OnWarning(IntPtr user, ref Native.Diagnostic warning)
        {
            try { Registry.Find<Catalog>(user)?.Warn(warning); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(MessageCallback))]
        private static void OnMessage(IntPtr user, ref Native.Message message)
        {
            try { Registry.Find<Client>(user)?.Send(message); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(DiagnosticCallback))]
        private static void OnDiagnostic(IntPtr user, ref Native.Diagnostic diagnostic)
        {
            try { Registry.Find<Client>(user)?.Report(diagnostic); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(TextCallback))]
        private static void OnProse(IntPtr user, Native.Text prose)
        {
            try { Registry.Find<Client>(user)?.Say(prose); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(TextCallback))]
        private static void OnOpenUrl(IntPtr user, Native.Text url)
        {
            try { Registry.Find<Client>(user)?.Open(url); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(ChangeCallback))]
        private static void OnChange(IntPtr user, ref Native.Change change)
        {
            try { Registry.Find<Subscription>(user)?.Tell(change); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(PictureCallback))]
        private static void OnPicture(IntPtr user, Native.Text url, ref Native.Picture picture)
        {
            try { Registry.Find<View>(user)?.FindPicture(url, ref picture); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(PasteCallback))]
        private static void OnPaste(IntPtr user, ref Native.Text text)
        {
            try { Registry.Find<View>(user)?.Paste(ref text); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        [MonoPInvokeCallback(typeof(TextCallback))]
        private static void OnCopy(IntPtr user, Native.Text text)
        {
            try { Registry.Find<View>(user)?.Copy(text); }
            catch (Exception thrown) { Turn.Hold(thrown); }
        }

        // IL2CPP looks for this name in any namespace, so the file needs nothing of Unity's.
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

            public Type DelegateType { get; }
        }
    }

    // ima2ui.h, in its order. Every type is blittable, so a call converts and allocates nothing.
    internal static class Native
    {
        private const string Library = "ima2ui_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        public enum Answer { Now = 0, Later = 1 }
        [Flags] public enum ClientFlags { Strict = 1 << 0 }
        [Flags] public enum LookFlags { NoMargin = 1 << 0, AllowRemoteMedia = 1 << 1 }
        [Flags] public enum ViewFlags { NoBackground = 1 << 0, Passive = 1 << 1 }
        [Flags] public enum CommandFlags { HostTexture = 1 << 0, Nearest = 1 << 1 }
        [Flags] public enum DumpFlags { Layout = 1 << 0 }

        [Flags]
        public enum FrameFlags
        {
            Changed = 1 << 0, WantsMouse = 1 << 1, WantsKeys = 1 << 2, WantsText = 1 << 3, WantsToClose = 1 << 4,
        }

        public static uint SizeOf<T>() where T : unmanaged => (uint)MemoryMarshal.AsBytes(stackalloc T[1]).Length;

        [StructLayout(LayoutKind.Sequential)]
        public readonly struct Text
        {
            private readonly IntPtr _data;
            private readonly nuint _length;

            public Text(IntPtr data, int length)
            {
                _data = data;
                _length = (nuint)length;
            }

            public int Length => checked((int)_length);

            public string Read() => ReadOrNull() ?? "";

            public string? ReadOrNull() => _length == 0 ? null : Marshal.PtrToStringUTF8(_data, Length);

            public void CopyTo(byte[] bytes)
            {
                if (_length > 0) Marshal.Copy(_data, bytes, 0, Length);
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Diagnostic
        {
            public uint Size;
            public DiagnosticSeverity Severity;
            public Text Code, Message, SurfaceId, Path;
            public ulong Line;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Function
        {
            public uint Size;
            public FunctionTraits Flags;
            public Text Name, Description, Parameters, Returns;
            public IntPtr Run, OnCancel, User;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Message
        {
            public uint Size;
            public Text Json, Metadata, SurfaceId, ActionName, ActionContext;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ClientOptions
        {
            public uint Size;
            public ClientFlags Flags;
            public IntPtr Catalogs;
            public nuint CatalogCount;
            public Text Locale;
            public IntPtr OnMessage, OnDiagnostic, OnProse, OpenUrl, User;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Counters
        {
            public uint Size;
            public ulong Messages, Errors, QueuedBytes;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Change
        {
            public uint Size;
            public ChangeAuthor Author;
            public ChangePhase Phase;
            public Text Value, Before;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Look
        {
            public uint Size;
            public LookFlags Flags;
            public LookTheme Theme;
            public Text Skin, SkinJson, MediaFolder, ResourceFolder;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Picture
        {
            public uint Size;
            public PictureState State;
            public ulong Texture;
            public int Width, Height;
            public float U0, V0, U1, V1;
            public IntPtr Pixels;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ViewOptions
        {
            public uint Size;
            public ViewFlags Flags;
            public ViewPlacement Placement;
            public Text SurfaceId;
            public IntPtr Look, GetPicture, GetClipboard, SetClipboard, User;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct TextureUpdate
        {
            public ulong Texture;
            public TextureAction Action;
            public int Width, Height, PartX, PartY, PartWidth, PartHeight;
            public IntPtr Pixels;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Frame
        {
            public uint Size;
            public FrameFlags Flags;
            public IntPtr TextureUpdates;
            public nuint TextureUpdateCount;
            public IntPtr Vertices;
            public nuint VertexCount;
            public IntPtr Indices;
            public nuint IndexCount;
            public IntPtr Commands;
            public nuint CommandCount;
            public ViewCursor Cursor;
            public float CaretX, CaretY, CaretHeight, ContentHeight;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct HeadlessOptions
        {
            public uint Size;
            public float Width, Height, Scale;
            public IntPtr Client, Look;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Text ima2ui_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Text ima2ui_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_catalog_built_in(BuiltInCatalog which, out IntPtr catalog);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_catalog_from_schema(
            Text json, IntPtr onWarning, IntPtr user, out IntPtr catalog);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_catalog_extend(IntPtr start, Text id, out IntPtr catalog);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_catalog_schema(IntPtr catalog, Text version, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_catalog_destroy(IntPtr catalog);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_catalog_add_function(IntPtr catalog, ref Function function);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_call_return(IntPtr call, Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_call_fail(IntPtr call, Text message);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_create(ref ClientOptions options, out IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_destroy(IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_post(IntPtr client, Text bytes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_finish(IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_update(IntPtr client, double budgetSeconds, out int hasMore);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_surfaces(IntPtr client, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_read(IntPtr client, Text surfaceId, Text path, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_write(IntPtr client, Text surfaceId, Text path, Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_dispatch(
            IntPtr client, Text surfaceId, Text name, Text context);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_metadata(IntPtr client, Text version, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_counters(IntPtr client, ref Counters counters);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_watch(
            IntPtr client, Text surfaceId, Text path, IntPtr onChange, IntPtr user, out IntPtr subscription);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_make_read_only(
            IntPtr client, Text surfaceId, Text path, out IntPtr subscription);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_subscription_destroy(IntPtr subscription);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_save(IntPtr client, out Text saved);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_restore(IntPtr client, Text saved);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_approvals(IntPtr client, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_allow(IntPtr client, ulong approvalId);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_client_deny(IntPtr client, ulong approvalId);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_create(IntPtr client, ref ViewOptions options, out IntPtr view);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_destroy(IntPtr view);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_mouse_move(IntPtr view, float x, float y);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_mouse_leave(IntPtr view);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_mouse_button(IntPtr view, ViewButton button, int isDown);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_mouse_wheel(IntPtr view, float x, float y);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_key(IntPtr view, ViewKey key, int isDown);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_text(IntPtr view, Text text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_pad(IntPtr view, ViewPad input, float amount);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_focus(IntPtr view, int hasFocus);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_frame(
            IntPtr view, int width, int height, float scale, double time, ref Frame frame);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_pixels(IntPtr view, ref byte pixels, nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_view_resend_textures(IntPtr view);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_create(ref HeadlessOptions options, out IntPtr headless);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_destroy(IntPtr headless);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_client(IntPtr headless, out IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_load(IntPtr headless, Text stream);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_finish(IntPtr headless);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_step(IntPtr headless, Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_dump(IntPtr headless, DumpFlags flags, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_problems(IntPtr headless, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_outbound(IntPtr headless, out Text json);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Ima2uiStatus ima2ui_headless_png(IntPtr headless, out Text png);
    }
}
