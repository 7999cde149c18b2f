import { Dialog } from "../ui/Dialog.tsx";
import { Field, Form } from "../ui/Form.tsx";
import type { RoomSession } from "./roomSession.ts";

export function NicknameButton({ session }: { session: RoomSession }) {
  return (
    <button type="button" class="button small" onClick={() => session.setChoosingNickname(true)}>
      Nickname
    </button>
  );
}

/** Lets friends tell one guest from another. */
export function NicknameDialog({ session }: { session: RoomSession }) {
  const close = () => session.setChoosingNickname(false);
  const choose = (text: string) => session.room.ask({ type: "nickname", text }).then(close);
  return (
    <Dialog title="Choose a nickname" class="ask" onClose={close}>
      <Form tone="primary" submit="Use it" onSubmit={(field) => choose(field("nickname"))}>
        <Field label="Nickname" name="nickname" maxLength={24} hint="It is for this room, and is shown after a ~." />
      </Form>
    </Dialog>
  );
}
