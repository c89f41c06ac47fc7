package slidegrid;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Runs a student's main with input that comes a line at a time, as it would from a keyboard.
 * From a pipe, the first of several Scanners would swallow it all.
 */
public final class Console {
    public static void main(String[] args) throws Throwable {
        InputStream pipe = System.in;
        System.setIn(new InputStream() {
            @Override
            public int read() throws IOException {
                return pipe.read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = 0;
                while (count < length && (count == 0 || bytes[offset + count - 1] != '\n')) {
                    int next = pipe.read();
                    if (next < 0) {
                        return count == 0 ? -1 : count;
                    }
                    bytes[offset + count++] = (byte) next;
                }
                return count;
            }
        });
        Method main = Class.forName("submission." + args[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }
}
