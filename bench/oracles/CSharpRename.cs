// Says, with Roslyn, which lines a rename of a C# definition edits. The protocol is described in
// bench/accuracy/oracle_rename.go, and oracle_csharp.go compiles this file.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

static class Program
{
    static void Main(string[] args)
    {
        var checkout = new Checkout(args[1]);
        if (args[0] == "candidates")
        {
            PrintCandidates(new Code(checkout, []), args[2] == "." ? "" : args[2].TrimEnd('/') + "/");
            return;
        }
        var sample = Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries).Select(line => JsonDocument.Parse(line).RootElement).ToList();
        var code = new Code(checkout, [.. sample.SelectMany(row => Spellings(row.GetProperty("name").GetString()!))]);
        foreach (JsonElement row in sample)
        {
            PrintTruth(code, new Key(row.GetProperty("path").GetString()!, row.GetProperty("offset").GetInt32()));
        }
    }

    static string[] Spellings(string name) => [name, Regex.Replace(name, "(?<=.)Attribute$", "")];

    static void Print(object row) => Console.WriteLine(JsonSerializer.Serialize(row));

    static void PrintCandidates(Code code, string root)
    {
        foreach (string file in code.Files)
        {
            Print(new { file });
        }
        foreach ((Key key, Definition d) in code.Definitions)
        {
            if (d.Kind != null && key.Path.StartsWith(root, StringComparison.Ordinal))
            {
                bool family = code.Above[key].Any() || code.Below[key].Any();
                Print(new { name = d.Name, path = key.Path, line = d.Site.Line, kind = d.Kind, family, offset = key.Offset });
            }
        }
    }

    static void PrintTruth(Code code, Key key)
    {
        Definition d = code.Definitions[key];
        var family = Closure(key, k => d.Kind == "type" ? [] : code.Above[k].Concat(code.Below[k]));
        var spellings = family.SelectMany(k => code.Uses[k]).ToList();
        string[] names = Spellings(d.Name);
        Print(new
        {
            name = d.Name, path = key.Path, line = d.Site.Line, kind = d.Kind,
            rename = Rows(spellings.Where(use => use.Certain && names.Contains(use.Word)).Select(use => use.Site)),
            aliased = Rows(spellings.Where(use => !use.Certain || !names.Contains(use.Word)).Select(use => use.Site)),
            unanalysed = Rows(names.SelectMany(name => code.Unjudged[name])),
            implementations = Rows(Closure(key, k => code.Below[k]).Where(k => k != key).Select(k => code.Definitions[k].Site)),
            callees = Rows(code.Callees[key].Select(k => code.Definitions[k].Site)),
        });
    }

    static HashSet<Key> Closure(Key start, Func<Key, IEnumerable<Key>> next)
    {
        var found = new HashSet<Key> { start };
        for (var queue = new Queue<Key>(found); queue.TryDequeue(out Key key);)
        {
            foreach (Key other in next(key).Where(found.Add))
            {
                queue.Enqueue(other);
            }
        }
        return found;
    }

    static IEnumerable<object[]> Rows(IEnumerable<Site> sites) => sites.Distinct().Select(site => new object[] { site.Path, site.Line });
}

/// <summary>A definition, by where its first name stands. Projects that share a file share its keys.</summary>
readonly record struct Key(string Path, int Offset);

readonly record struct Site(string Path, int Line)
{
    public static Site Of(Location at) => new(at.SourceTree!.FilePath, at.GetLineSpan().StartLinePosition.Line + 1);
}

/// <summary>Kind is null for what is not sampled, such as a constructor or a local function.</summary>
record Definition(string Name, Site Site, string? Kind);

record Use(string Word, Site Site, bool Certain);

sealed class Table<K, V> where K : notnull
{
    readonly Dictionary<K, HashSet<V>> rows = [];

    public IEnumerable<V> this[K key] => rows.GetValueOrDefault(key) ?? [];

    public void Add(K key, V value)
    {
        rows.TryAdd(key, []);
        rows[key].Add(value);
    }
}

/// <summary>Compiles each project file's sources, without MSBuild and without packages.</summary>
sealed class Checkout(string top)
{
    const string ImplicitUsings = "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";

    static readonly MetadataReference[] Library = ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")!).Split(Path.PathSeparator)
        .Where(file => Path.GetDirectoryName(file) == Path.GetDirectoryName(typeof(object).Assembly.Location))
        .Select(file => MetadataReference.CreateFromFile(file)).ToArray<MetadataReference>();

    readonly Dictionary<string, CSharpCompilation> compiled = [];
    readonly Dictionary<string, string[]> dependencies = [];

    static IEnumerable<string> Find(string folder, string pattern) =>
        Directory.EnumerateFiles(folder, pattern, SearchOption.AllDirectories).Order(StringComparer.Ordinal);

    public IEnumerable<CSharpCompilation> Compile() => Find(Path.GetFullPath(top), "*.csproj").Select(Compile);

    CSharpCompilation Compile(string project)
    {
        if (compiled.TryGetValue(project, out CSharpCompilation? known))
        {
            return known;
        }
        string folder = Path.GetDirectoryName(project)!;
        XElement[] settings = [.. SettingsFiles(project).SelectMany(file => XDocument.Load(file).Descendants())];
        IEnumerable<XElement> Named(string name) => settings.Where(element => element.Name.LocalName == name);
        IEnumerable<string> Included(string name) => Named(name).Select(item => (string?)item.Attribute("Include")).OfType<string>();
        IEnumerable<string> Files(string name) => Included(name).Select(file => Path.GetFullPath(file.Replace('\\', '/'), folder)).Where(File.Exists);

        var options = new CSharpParseOptions(LanguageVersion.Preview, DocumentationMode.None, preprocessorSymbols: Symbols(Named("DefineConstants")));
        var usings = Included("Using").Concat(Named("ImplicitUsings").Any(e => e.Value is "enable" or "true") ? ImplicitUsings.Split(' ') : []);
        Regex[] removed = [.. Named("Compile").SelectMany(item => ((string?)item.Attribute("Remove"))?.Split(';') ?? []).Select(Glob)];
        bool IsOwn(string file) => OwnerOf(file) == folder && !removed.Any(glob => glob.IsMatch(Path.GetRelativePath(folder, file).Replace('\\', '/')));
        var trees = Find(folder, "*.cs").Where(IsOwn).Union(Files("Compile"))
            .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), options, Path.GetRelativePath(top, file).Replace('\\', '/')))
            .Append(CSharpSyntaxTree.ParseText(string.Concat(usings.Select(name => $"global using {name};")), options));

        string[] direct = [.. Files("ProjectReference")];
        Array.ForEach(direct, other => Compile(other));
        dependencies[project] = [.. direct.Union(direct.SelectMany(other => dependencies[other]))];
        // Friends are often named in build files that are not read here, so every project is one.
        string friends = string.Concat(Enumerable.Range(0, Find(top, "*.csproj").Count())
            .Select(n => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"project{n}\")]"));
        return compiled[project] = CSharpCompilation.Create($"project{compiled.Count}", trees.Append(CSharpSyntaxTree.ParseText(friends, options)),
            Library.Concat(dependencies[project].Select(other => compiled[other].ToMetadataReference())),
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
    }

    static Regex Glob(string pattern) =>
        new("^" + Regex.Escape(pattern.Trim().Replace('\\', '/')).Replace(@"\*\*/", "(.*/)?").Replace(@"\*\*", ".*").Replace(@"\*", "[^/]*") + "$");

    IEnumerable<string> FoldersAround(string file)
    {
        for (string? folder = Path.GetDirectoryName(file); folder != null && folder.Length >= Path.GetFullPath(top).TrimEnd('/').Length; folder = Path.GetDirectoryName(folder))
        {
            yield return folder;
        }
    }

    string? OwnerOf(string file) => FoldersAround(file).FirstOrDefault(folder => Directory.EnumerateFiles(folder, "*.csproj").Any());

    IEnumerable<string> SettingsFiles(string project) =>
        FoldersAround(project).Select(folder => Path.Combine(folder, "Directory.Build.props")).Where(File.Exists).Append(project);

    /// <summary>The SDK's symbols for this runtime, and the project's for its newest framework, or else its longest list.</summary>
    static IEnumerable<string> Symbols(IEnumerable<XElement> lists)
    {
        static int Version(XElement list) => int.TryParse(Regex.Match($"{list.Parent?.Attribute("Condition")}", @"==\s*'net(\d+)\.").Groups[1].Value, out int n) ? n : 0;
        string own = lists.OrderBy(Version).ThenBy(list => list.Value.Length).LastOrDefault()?.Value ?? "";
        return own.Split(';', StringSplitOptions.TrimEntries).Where(SyntaxFacts.IsValidIdentifier)
            .Concat(["NET", "NETCOREAPP", "NETCOREAPP2_1_OR_GREATER", "NETCOREAPP3_0_OR_GREATER", "NETCOREAPP3_1_OR_GREATER"])
            .Concat(Enumerable.Range(5, Environment.Version.Major - 4).Select(n => $"NET{n}_0_OR_GREATER"));
    }
}

/// <summary>What the compilations say of every definition and every name.</summary>
sealed class Code
{
    public SortedSet<string> Files { get; } = new(StringComparer.Ordinal);
    public Dictionary<Key, Definition> Definitions { get; } = [];
    public Table<Key, Use> Uses { get; } = new();
    /// <summary>What a definition directly overrides, implements or extends, and the reverse.</summary>
    public Table<Key, Key> Above { get; } = new();
    public Table<Key, Key> Below { get; } = new();
    public Table<Key, Key> Callees { get; } = new();
    /// <summary>By word, the lines that #if left out, and those that cannot be bound for want of a library.</summary>
    public Table<string, Site> Unjudged { get; } = new();

    /// <summary>The names whose uses and callees are sought. Binding all the others would take minutes.</summary>
    readonly HashSet<string> wanted;

    public Code(Checkout checkout, HashSet<string> names)
    {
        CSharpCompilation[] compilations = [.. checkout.Compile()];
        var aliases = compilations.SelectMany(compilation => compilation.SyntaxTrees)
            .SelectMany(tree => tree.GetRoot().DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax))
            .OfType<UsingDirectiveSyntax>().Where(directive => directive.DescendantTokens().Any(word => names.Contains(word.ValueText)));
        wanted = [.. names, .. aliases.Select(directive => directive.Alias?.Name.Identifier.ValueText).OfType<string>()];
        foreach (CSharpCompilation compilation in compilations)
        {
            foreach (SyntaxTree tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != "" && Files.Add(tree.FilePath)))
            {
                Read(compilation.GetSemanticModel(tree));
            }
        }
    }

    void Read(SemanticModel model)
    {
        SyntaxNode root = model.SyntaxTree.GetRoot();
        foreach (SyntaxTrivia text in root.DescendantTrivia().Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia)))
        {
            foreach (Match word in Regex.Matches(text.ToString(), @"\w+"))
            {
                Unjudged.Add(word.Value, Site.Of(Location.Create(model.SyntaxTree, new(text.SpanStart + word.Index, 0))));
            }
        }
        foreach (SyntaxToken word in root.DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)))
        {
            if (word.Parent is SimpleNameSyntax name && wanted.Contains(word.ValueText))
            {
                ReadName(model, name);
            }
            else if (IsMember(word.Parent!) && model.GetDeclaredSymbol(word.Parent!) is ISymbol declared)
            {
                ReadDeclaration(model, word, declared);
            }
        }
    }

    static bool IsMember(SyntaxNode node) => node is MemberDeclarationSyntax or
        VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax } or ParameterSyntax { Parent.Parent: RecordDeclarationSyntax };

    void ReadName(SemanticModel model, SimpleNameSyntax name)
    {
        string word = name.Identifier.ValueText;
        Site site = Site.Of(name.Identifier.GetLocation());
        SymbolInfo info = model.GetSymbolInfo(name);
        ISymbol[] meanings = info.Symbol != null ? [info.Symbol] : [.. info.CandidateSymbols];
        if (meanings.Length == 0 && !name.IsVar)
        {
            Unjudged.Add(word, site);
        }
        foreach (ISymbol meaning in meanings.Where(_ => !name.IsVar))
        {
            if (KeyOf(Renamed(meaning)) is Key key)
            {
                Uses.Add(key, new Use(word, site, info.Symbol != null));
            }
        }
    }

    void ReadDeclaration(SemanticModel model, SyntaxToken word, ISymbol declared)
    {
        if (KeyOf(Renamed(declared)) is Key renamed)
        {
            Uses.Add(renamed, new Use(word.ValueText, Site.Of(word.GetLocation()), true));
        }
        if (declared is INamedTypeSymbol type)
        {
            ReadBases(type);
        }
        // With a base missing, the compiler cannot say what a member implements.
        if (declared.ContainingType is INamedTypeSymbol owner && owner.Interfaces.Append(owner.BaseType).Any(t => t?.TypeKind == TypeKind.Error))
        {
            Unjudged.Add(word.ValueText, Site.Of(word.GetLocation()));
        }
        if (declared is IParameterSymbol)
        {
            declared = Renamed(declared);
        }
        if (KeyOf(declared) is not Key key)
        {
            return;
        }
        Link(declared, (declared as IMethodSymbol)?.OverriddenMethod ?? (declared as IPropertySymbol)?.OverriddenProperty ?? (ISymbol?)(declared as IEventSymbol)?.OverriddenEvent);
        foreach (SyntaxNode call in declared is IMethodSymbol && wanted.Contains(word.ValueText) ? word.Parent!.DescendantNodes().Where(IsCall) : [])
        {
            if (KeyOf(Callee(model, call)) is Key callee)
            {
                Callees.Add(key, callee);
            }
        }
    }

    static bool IsCall(SyntaxNode node) => node is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax or ConstructorInitializerSyntax or AttributeSyntax;

    /// <summary>A call of a delegate is one of the field that holds it, and that of an implicit constructor one of its type.</summary>
    static ISymbol? Callee(SemanticModel model, SyntaxNode call)
    {
        SymbolInfo info = model.GetSymbolInfo(call);
        ISymbol? callee = info.Symbol ?? (info.CandidateSymbols.Length == 1 ? info.CandidateSymbols[0] : null);
        return callee switch
        {
            IMethodSymbol { MethodKind: MethodKind.DelegateInvoke } when call is InvocationExpressionSyntax invocation =>
                model.GetSymbolInfo(invocation.Expression).Symbol is { Kind: not SymbolKind.Method } holder ? holder : null,
            IMethodSymbol { MethodKind: MethodKind.Constructor, IsImplicitlyDeclared: true } => callee.ContainingType,
            null when call is ObjectCreationExpressionSyntax && model.GetTypeInfo(call).Type is { TypeKind: TypeKind.Delegate } type => type,
            _ => callee,
        };
    }

    void ReadBases(INamedTypeSymbol type)
    {
        Link(type, type.BaseType);
        foreach (INamedTypeSymbol named in type.Interfaces)
        {
            Link(type, named);
        }
        foreach (ISymbol member in type.AllInterfaces.Where(face => KeyOf(face) != null).SelectMany(face => face.GetMembers()))
        {
            Link(type.FindImplementationForInterfaceMember(member), member);
        }
    }

    void Link(ISymbol? lower, ISymbol? upper)
    {
        if (KeyOf(lower) is Key from && KeyOf(upper) is Key to && from != to)
        {
            Above.Add(from, to);
            Below.Add(to, from);
        }
    }

    /// <summary>What is renamed when a symbol's name is: a constructor's type, and the property of a record's parameter.</summary>
    static ISymbol Renamed(ISymbol symbol) => symbol switch
    {
        IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor or MethodKind.Destructor } => symbol.ContainingType,
        IParameterSymbol { ContainingType.IsRecord: true } =>
            symbol.ContainingType.GetMembers(symbol.Name).FirstOrDefault(member => member.Locations.SequenceEqual(symbol.Locations)) ?? symbol,
        _ => symbol,
    };

    /// <summary>Registers a definition of the checkout, and returns null for anything else.</summary>
    Key? KeyOf(ISymbol? symbol)
    {
        if (symbol is IMethodSymbol method)
        {
            method = (method.ReducedFrom ?? method).OriginalDefinition;
            symbol = method.AssociatedSymbol != null || method.MethodKind == MethodKind.AnonymousFunction ? null : method.PartialDefinitionPart ?? method;
        }
        if (symbol is not (INamedTypeSymbol or IMethodSymbol or IPropertySymbol { IsIndexer: false } or IFieldSymbol or IEventSymbol) ||
            symbol.IsImplicitlyDeclared || (symbol as INamedTypeSymbol ?? symbol.ContainingType) is { IsAnonymousType: true } or { IsTupleType: true } ||
            symbol.OriginalDefinition.Locations.Where(location => location.IsInSource).OrderBy(location => location.SourceTree!.FilePath, StringComparer.Ordinal).FirstOrDefault() is not Location at)
        {
            return null;
        }
        var key = new Key(at.SourceTree!.FilePath, at.SourceSpan.Start);
        // A primary constructor stands where its type does.
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } && symbol.ContainingType.Locations.Contains(at))
        {
            return KeyOf(symbol.ContainingType);
        }
        Definitions.TryAdd(key, new Definition(symbol.Name.Split('.')[^1], Site.Of(at), KindOf(symbol)));
        return key;
    }

    static string? KindOf(ISymbol symbol) => symbol switch
    {
        INamedTypeSymbol => "type",
        IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.ExplicitInterfaceImplementation } => "method",
        IMethodSymbol => null,
        _ => "field",
    };
}
