namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Text;

    /// <summary>Parses JSON, the same in every culture.</summary>
    sealed class JsonReader
    {
        const int Deepest = 100; // a stack overflow cannot be caught
        const string Escapes = "\"\\/bfnrt", Escaped = "\"\\/\b\f\n\r\t";

        readonly string text, name;
        int at;

        JsonReader(string text, string name) => (this.text, this.name) = (text, name);

        /// <summary>The name starts the message of any FormatException.</summary>
        public static JsonValue Read(string text, string name)
        {
            var reader = new JsonReader((text ?? "").TrimStart('\ufeff'), name);
            object value = reader.Value(0);
            reader.SkipSpace();
            return reader.at == reader.text.Length ? new JsonValue(value, name) : throw reader.Expected("the end");
        }

        FormatException Expected(string what) => new FormatException($"{name} is not JSON: expected {what} at character {at + 1}.");

        bool IsAt(string letters) => at < text.Length && letters.IndexOf(text[at]) >= 0;

        void SkipSpace()
        {
            while (IsAt(" \t\r\n")) at++;
        }

        bool Accept(string word)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        void Require(string word)
        {
            if (!Accept(word)) throw Expected(word);
        }

        object Value(int depth)
        {
            if (depth > Deepest) throw Expected("less nesting");
            if (Accept("{")) return Fields(depth + 1);
            if (Accept("[")) return Items(depth + 1);
            if (Accept("true")) return true;
            if (Accept("false")) return false;
            if (Accept("null")) return null;
            if (IsAt("\"")) return Text();
            int start = at;
            while (IsAt("0123456789.eE+-")) at++;
            if (Decimals.TryParse(text.Substring(start, at - start), out double number)) return number;
            at = start;
            throw Expected("a value");
        }

        JsonObject Fields(int depth)
        {
            var fields = new JsonObject();
            if (Accept("}")) return fields;
            do
            {
                string key = Text();
                Require(":");
                fields[key] = Value(depth);
            } while (Accept(","));
            Require("}");
            return fields;
        }

        List<object> Items(int depth)
        {
            var items = new List<object>();
            if (Accept("]")) return items;
            do items.Add(Value(depth)); while (Accept(","));
            Require("]");
            return items;
        }

        string Text()
        {
            Require("\"");
            var letters = new StringBuilder();
            while (!IsAt("\""))
            {
                if (at == text.Length) throw Expected("the end of a string");
                char letter = text[at++];
                letters.Append(letter == '\\' ? Escape() : letter);
            }
            at++;
            return letters.ToString();
        }

        char Escape()
        {
            if (IsAt(Escapes)) return Escaped[Escapes.IndexOf(text[at++])];
            if (!IsAt("u") || at + 5 > text.Length ||
                !ushort.TryParse(text.Substring(at + 1, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out ushort unit))
            {
                throw Expected("an escape");
            }
            at += 5;
            return (char)unit;
        }
    }
}
