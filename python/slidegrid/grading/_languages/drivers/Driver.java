package slidegrid;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers the grader's calls by reflection. The Python class Session describes the protocol. */
public final class Driver {
    private static final String PACKAGE = "submission.";
    private static final int MAX_TEXT = 100_000;
    private static final Object NO_FIT = new Object();

    private final PrintStream replies = System.out;
    private final Thread worker = Thread.currentThread();
    private final Map<String, Object> objects = new HashMap<>();
    private final Map<String, List<Executable>> members = new HashMap<>();
    private long printed;

    /** The student's code has no such member. */
    private static final class Missing extends Exception {
        Missing(String member) {
            super(member);
        }
    }

    public static void main(String[] args) throws IOException {
        new Driver().serve(Long.parseLong(args[0]));
        Runtime.getRuntime().halt(0);
    }

    private void serve(long outputLimit) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        takeOverStreams(outputLimit);
        // Runs both on System.exit and on the grader's SIGTERM.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                halt("exit");
            }
        });
        say("\"ready\"");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            for (String call : line.split(";")) {
                if (!answer(call.split(" "))) {
                    break;
                }
            }
        }
    }

    private void takeOverStreams(long outputLimit) {
        PrintStream sink = new PrintStream(new OutputStream() {
            @Override
            public void write(int oneByte) {
                write(null, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                printed += length;
                if (printed > outputLimit) {
                    halt("output");
                }
            }
        });
        System.setOut(sink);
        System.setErr(sink);
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    private boolean answer(String[] words) {
        printed = 0;
        try {
            Object target = objects.get(words[1]);
            Object[] args = new Object[words.length - 3];
            for (int i = 0; i < args.length; i++) {
                args[i] = argument(words[i + 3]);
            }
            Object result = call(target, words[2], args);
            objects.put(words[0], result);
            if (result == null || result instanceof Number || result instanceof Boolean) {
                say("\"value\"," + result);
            } else if (result instanceof CharSequence) {
                say("\"value\"," + quote(result.toString()));
            } else {
                String kind = quote(result.getClass().getSimpleName());
                say("\"object\"," + kind + "," + (result == target));
            }
            return true;
        } catch (Throwable thrown) {
            Throwable error = thrown;
            while (error.getCause() != null && (error instanceof InvocationTargetException
                    || error instanceof ExceptionInInitializerError)) {
                error = error.getCause();
            }
            String reason = error instanceof Missing ? "missing" : error.getClass().getSimpleName();
            String message = error.getMessage() == null ? "" : error.getMessage();
            report("error", reason, message.replace(PACKAGE, ""), error.getStackTrace());
            return false;
        }
    }

    private Object argument(String word) {
        switch (word.charAt(0)) {
            case '@':
                return objects.get(word.substring(1));
            case '\'':
                return word.substring(1);
            case '[':
                List<Integer> values = new ArrayList<>();
                for (String value : word.substring(1).split(",")) {
                    if (!value.isEmpty()) {
                        values.add(Integer.valueOf(value));
                    }
                }
                return values;
            default:
                return Integer.valueOf(word);
        }
    }

    @SuppressWarnings("unchecked")
    private Object call(Object target, String name, Object[] args) throws Exception {
        switch (name) {
            case "#load":
                return Class.forName(PACKAGE + args[0]);
            case "#list":
                return args[0];
            case "#spoil":
                return ((List<Object>) target).set(0, 99);
            case "#new":
                return invoke((Class<?>) target, null, name, args);
            case "#moves":
                for (Object tile : (List<Object>) args[0]) {
                    target = call(target, "move", new Object[] {tile});
                }
                return target;
            case "#text":
                if (target == null || !target.getClass().getName().startsWith(PACKAGE)) {
                    return String.valueOf(target);
                }
                return invoke(target.getClass(), target, "to_string", args);
            default:
                if (target == null) {
                    throw new NullPointerException("the call before this one returned null");
                }
                return invoke(target.getClass(), target, name, args);
        }
    }

    private Object invoke(Class<?> type, Object target, String name, Object[] args)
            throws Exception {
        Executable best = null;
        Object[] bestArgs = null;
        int bestCost = Integer.MAX_VALUE;
        for (Executable member : named(type, name)) {
            Class<?>[] wanted = member.getParameterTypes();
            if (wanted.length != args.length) {
                continue;
            }
            Object[] given = new Object[args.length];
            int cost = Modifier.isPrivate(member.getModifiers()) ? 100 : 0;
            for (int i = 0; i < args.length; i++) {
                given[i] = fit(args[i], wanted[i]);
                cost += given[i] == args[i] ? 0 : 1;
            }
            if (!Arrays.asList(given).contains(NO_FIT) && cost < bestCost) {
                best = member;
                bestArgs = given;
                bestCost = cost;
            }
        }
        if (best == null) {
            throw new Missing(signature(type, name, args));
        }
        best.setAccessible(true);
        return best instanceof Method
                ? ((Method) best).invoke(target, bestArgs)
                : ((Constructor<?>) best).newInstance(bestArgs);
    }

    /** The constructors, or the methods with this name in either spelling, nearest class first. */
    private List<Executable> named(Class<?> type, String name) {
        String key = type.getName() + " " + name;
        if (!members.containsKey(key)) {
            List<Executable> found = new ArrayList<>();
            if (name.equals("#new")) {
                found.addAll(Arrays.asList(type.getDeclaredConstructors()));
            }
            List<Method> methods = new ArrayList<>();
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                methods.addAll(Arrays.asList(owner.getDeclaredMethods()));
            }
            methods.addAll(Arrays.asList(type.getMethods()));
            for (Method method : methods) {
                boolean matches = method.getName().equals(name) || method.getName().equals(camel(name));
                if (matches && method.getDeclaringClass() != Object.class) {
                    found.add(method);
                }
            }
            members.put(key, found);
        }
        return members.get(key);
    }

    private static Object fit(Object value, Class<?> wanted) throws Exception {
        if (wanted.isInstance(value)) {
            return value;
        }
        if (value instanceof Integer && (wanted == int.class || wanted == long.class)) {
            return value;
        }
        if (value instanceof List && wanted.getSimpleName().equals("ImList")) {
            Constructor<?> constructor = wanted.getDeclaredConstructor(List.class);
            constructor.setAccessible(true);
            return constructor.newInstance(value);
        }
        return NO_FIT;
    }

    private static String camel(String name) {
        StringBuilder result = new StringBuilder(name);
        for (int at = result.indexOf("_"); at >= 0 && at + 1 < result.length(); at = result.indexOf("_")) {
            result.deleteCharAt(at).setCharAt(at, Character.toUpperCase(result.charAt(at)));
        }
        return result.toString();
    }

    private static String signature(Class<?> type, String name, Object[] args) {
        List<String> types = new ArrayList<>();
        for (Object arg : args) {
            String other = arg instanceof Integer ? "int" : arg.getClass().getSimpleName();
            types.add(arg instanceof List ? "List<Integer>" : other);
        }
        String member = name.equals("#new") ? "" : "." + camel(name);
        return type.getSimpleName() + member + "(" + String.join(", ", types) + ")";
    }

    private void halt(String reason) {
        report("stop", reason, "", worker.getStackTrace());
        Runtime.getRuntime().halt(1);
    }

    private void report(String kind, String reason, String message, StackTraceElement[] trace) {
        String place = "\"\",0";
        for (StackTraceElement frame : trace) {
            String owner = frame.getClassName();
            if (owner.startsWith(PACKAGE) && !owner.startsWith(PACKAGE + "ImList")) {
                place = quote(String.valueOf(frame.getFileName())) + "," + frame.getLineNumber();
                break;
            }
        }
        say(quote(kind) + "," + quote(reason) + "," + quote(message) + "," + place);
    }

    private void say(String fields) {
        byte[] line = ("\u001e[" + fields + "]\n").getBytes();
        replies.write(line, 0, line.length);
        replies.flush();
    }

    private static String quote(String text) {
        StringBuilder result = new StringBuilder("\"");
        for (int i = 0; i < Math.min(text.length(), MAX_TEXT); i++) {
            char letter = text.charAt(i);
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
                result.append("\\u").append(Integer.toHexString(0x10000 | letter).substring(1));
            } else {
                result.append(letter);
            }
        }
        return result.append('"').toString();
    }
}
